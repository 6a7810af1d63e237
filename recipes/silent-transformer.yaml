# The paper's baseline, and the start of every other Transformer.
output: runs/silent-transformer
trainer:
  max_epochs: 40
