output: runs/mel-bilstm
model:
  config: {speech: mel, head: bilstm, look_ahead: null}
  learning_rate: 0.002
trainer:
  max_epochs: 20
