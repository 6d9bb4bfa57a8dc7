"""A checked game in English: which of its authors' sentences are still true, and a sentence made from any rule."""
