output: runs/mfcc-bilstm
model:
  config: {speech: mfcc, head: bilstm, look_ahead: null}
  learning_rate: 0.002
trainer:
  max_epochs: 20
