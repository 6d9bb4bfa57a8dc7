format: 1
variant: short-pig
of: pig
title: Short pig
options:
  target: {default: 12}
