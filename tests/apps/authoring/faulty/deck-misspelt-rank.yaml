format: 1
deck: ours
from: standard
copies: {Jack: 0}
