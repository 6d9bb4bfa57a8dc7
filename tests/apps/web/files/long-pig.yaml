format: 1
variant: long-pig
of: pig
title: Long pig
options:
  target: {default: 200}
