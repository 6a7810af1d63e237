# `pointing-zoo fit` reads this before the recipe that it is given.
seed_everything: 0
data:
  source: corpus
  batch_size: 16
  backwards: 0.4
  shortened: 0.5
model:
  config: {dropout: 0.2, feature_dropout: 0.12}
  learning_rate: 0.0003
  weight_decay: 0.2
trainer:
  max_epochs: 8
  check_val_every_n_epoch: 4
  num_sanity_val_steps: 0
  gradient_clip_val: 1.0
  log_every_n_steps: 1
  devices: 1
  deterministic: warn
