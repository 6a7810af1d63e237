# The paper's baseline, and the start of every other Transformer.
output: runs/silent-transformer
model:
  learning_rate: 0.002
trainer:
  max_epochs: 40
