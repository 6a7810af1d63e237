output: runs/segment-transformer
model:
  start_from: silent-transformer
  config: {speech: segment}
