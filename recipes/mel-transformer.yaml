output: runs/mel-transformer
model:
  start_from: silent-transformer
  config: {speech: mel}
