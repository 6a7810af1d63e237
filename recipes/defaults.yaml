# `pointing-zoo fit` reads this before the recipe that it is given.
seed_everything: 0
data:
  source: corpus
  batch_size: 16
model:
  learning_rate: 0.0007
  # A quarter of the corpus's steps are pointing, far more than in life. Counting each false step
  # twice chooses the threshold as if a seventh were.
  false_cost: 2
trainer:
  max_epochs: 10
  check_val_every_n_epoch: 5
  num_sanity_val_steps: 0
  gradient_clip_val: 1.0
  log_every_n_steps: 1
  devices: 1
  deterministic: warn
