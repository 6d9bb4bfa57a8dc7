format: 1
variant: ours
of: parlour
phases:
  game:
    - use: rol_off
    - base
