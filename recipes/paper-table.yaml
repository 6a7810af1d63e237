# For `pointing-zoo reproduce`. Every run uses RMSprop, whole clips and no augmentation.
source: paper
seeds: [0, 1, 2]
batch_size: 16
# The paper gives the epochs, not the learning rates.
transformer: {epochs: 50, learning_rate: 0.00003, start_from: silent-transformer}
bilstm: {epochs: 100, learning_rate: 0.0003}

experiments:
  - title: "Experiment 1: upright, with the object in view"
    conditions: ["upright, in view"]
    rows:
      - {speech: none, head: transformer}
      - {speech: segment, head: transformer}
      - {speech: segment, head: bilstm}
      - {speech: mfcc, head: transformer}
      - {speech: mfcc, head: bilstm}
      - {speech: mel, head: transformer}
      - {speech: mel, head: bilstm}

  - title: "Experiment 2: trained on all four conditions"
    conditions: &all ["upright, in view", &vi "varied, in view", &uo "upright, out of view", &vo "varied, out of view"]
    rows:
      - {speech: none, head: transformer, paper: {*vi : 0.800 ± 0.029, *uo : 0.857 ± 0.026, *vo : 0.797 ± 0.020}}
      - {speech: segment, head: transformer, paper: {*vi : 0.809 ± 0.024, *uo : 0.853 ± 0.019, *vo : 0.794 ± 0.006}}
      - {speech: segment, head: bilstm, paper: {*vi : 0.702 ± 0.034, *uo : 0.814 ± 0.014, *vo : 0.761 ± 0.019}}
      - {speech: mfcc, head: transformer, paper: {*vi : 0.847 ± 0.015, *uo : 0.878 ± 0.017, *vo : 0.822 ± 0.015}}
      - {speech: mfcc, head: bilstm, paper: {*vi : 0.719 ± 0.007, *uo : 0.817 ± 0.004, *vo : 0.758 ± 0.009}}
      - {speech: mel, head: transformer, paper: {*vi : 0.866 ± 0.014, *uo : 0.886 ± 0.003, *vo : 0.832 ± 0.011}}
      - {speech: mel, head: bilstm, paper: {*vi : 0.748 ± 0.006, *uo : 0.824 ± 0.004, *vo : 0.766 ± 0.010}}

  - title: Ablations
    conditions: *all
    rows:
      - {speech: mel, head: transformer}
      - {speech: mel, head: transformer, noisy_identity: false}
      # Hands are tested on the Bi-LSTM: the pretrained Transformer has already learnt from them.
      - {speech: mel, head: bilstm}
      - {speech: mel, head: bilstm, hands: false}
