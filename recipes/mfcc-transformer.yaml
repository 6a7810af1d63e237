output: runs/mfcc-transformer
model:
  start_from: silent-transformer
  config: {speech: mfcc}
