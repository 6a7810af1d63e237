# Teaches the box; grounded-mel-transformer takes its scene stream. Needs the `scene` and `simulator` extras.
output: runs/scene-stream
data:
  source: scenes
  backwards: 0
  shortened: 1
model:
  start_from: mel-transformer
  config: {speech: mel, scene: {size: 256, width: 128}}
  learning_rate: 0.00005
  scene_rate: 80
  weight_decay: 0.05
trainer:
  max_epochs: 7
  check_val_every_n_epoch: 1
  gradient_clip_val: 5.0
