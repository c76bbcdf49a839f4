name: heap
options: {size: 20}
judge: python3 judge.py {seed} {size}
