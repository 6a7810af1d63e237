# The scene stream, grafted on to mel-transformer. Run scene-stream.yaml first.
output: runs/grounded-mel-transformer
data:
  source: scenes
  conditions: ["upright, in view", "upright, out of view", "varied, in view", "varied, out of view"]
model:
  start_from: mel-transformer
  scene_from: runs/scene-stream
  # Every one of these clips has a point. Long training on them, or a threshold chosen on
  # them, makes the model see points everywhere; so the threshold stays mel-transformer's.
  config: {speech: mel, threshold: 0.4, scene: {size: 256, width: 128}}
  tune_threshold: false
  learning_rate: 0.00001
trainer:
  max_epochs: 1
