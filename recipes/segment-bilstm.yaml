output: runs/segment-bilstm
model:
  config: {speech: segment, head: bilstm, look_ahead: null}
  learning_rate: 0.002
trainer:
  max_epochs: 20
