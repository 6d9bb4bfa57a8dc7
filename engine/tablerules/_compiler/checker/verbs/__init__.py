"""The verbs of steps. Each is one function, declared with `@verb`, in any module of this folder."""
