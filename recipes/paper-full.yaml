# The paper's model at the paper's size. It needs a GPU, and has not been trained here.
# The six other rows: --model.config.speech none|segment|mfcc|mel, and for a Bi-LSTM
# --model.config.head bilstm --model.config.width 256 --trainer.max_epochs 100.
# Pretrain without speech, or on YouRefIt with --data.source, and pass the result as --model.start_from.
output: runs/paper-full
data:
  source: scenes
  batch_size: 8
  backwards: 0
  shortened: 1
model:
  optimizer: rmsprop
  learning_rate: 0.0001
  config:
    speech: mel
    width: 1024
    layers: 4
    look_ahead: null
    scene:
      image_encoder: timm/darknet53.c2ns_in1k
      image_channels: [512, 1024]
      text_encoder: tohoku-nlp/bert-base-japanese-v3
      size: 512
      stride: 16
      width: 512
      groups: 1
      saliency: vgg16
      every: 1
trainer:
  max_epochs: 50
