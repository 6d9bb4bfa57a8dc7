format: 1
deck: ours
from: standrad
