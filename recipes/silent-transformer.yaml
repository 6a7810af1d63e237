# The paper's baseline, and the start of every other Transformer.
output: runs/silent-transformer
data:
  shortened: 0
model:
  learning_rate: 0.002
trainer:
  max_epochs: 48
