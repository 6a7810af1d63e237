# Arm poses that are not pointing. Directions are (outward, forward, up); see arms.py.
# For scale: the body's midline is 0.35 inward, the mouth 0.25 up and the hips 0.8 down.

rests:  # weights are for people standing, then seated
  hanging:     {weights: [12, 1.5], both: 1, pose: {wrist: [0.15, 0.08, -0.97], elbow: [0.3, -1, 0], hand: [relaxed, relaxed, flat, grasp, loose index]}}
  pockets:     {weights: [1.2, 0], both: 0.7, pose: {wrist: [-0.03, 0.08, -0.88], elbow: [1, -0.7, 0], aim: [-0.7, 0, -0.7], hand: fist}}
  on hips:     {weights: [1, 0.2], both: 0.6, pose: {wrist: [0.08, 0.02, -0.68], elbow: [1, -0.3, 0], palm: [-0.6, 0, -1], hand: [flat, fist, relaxed]}}
  crossed:     {weights: [1, 1], both: 1, pose: {wrist: [-0.48, 0.38, -0.38], elbow: [0.5, 0.3, -1], palm: [0, -1, 0], hand: [fist, relaxed]}}
  clasped:     {weights: [1.5, 1], both: 1, pose: {wrist: [-0.22, 0.33, -0.78], elbow: [1, -0.4, 0], palm: [-0.4, -1, 0], hand: [grasp, relaxed]}}
  at the waist: {weights: [1.5, 1], both: 0.8, pose: {wrist: [-0.15, 0.47, -0.5], hand: [grasp, relaxed, fist]}}
  behind:      {weights: [1, 0.2], both: 1, pose: {wrist: [-0.2, -0.3, -0.8], elbow: [1, -0.6, 0], palm: [0, -1, 0]}}
  lap:         {weights: [0, 6], both: 1, pose: {wrist: [-0.05, 0.5, -0.7], palm: [-0.2, 0, -1], hand: [relaxed, flat, grasp, fist]}}
  knees:       {weights: [0, 2], both: 0.9, pose: {wrist: [0.05, 0.68, -0.68], palm: [0, 0, -1], aim: [0, 0.3, -0.3], hand: [relaxed, claw]}}
  on a table:  {weights: [0.4, 3], both: 0.9, pose: {wrist: [-0.1, 0.68, -0.45], palm: [-0.3, 0, -1], hand: [relaxed, flat, fist]}}
  propped:     {weights: [0, 1.5], both: 0.6, pose: {wrist: [0.4, -0.2, -0.87], elbow: [0, -1, 0], aim: [0.8, 0, -0.2], palm: [0, 0, -1], hand: open}}
  over a sofa: {weights: [0, 0.5], both: 0.3, pose: {wrist: [0.82, -0.05, -0.3], elbow: [0.2, -1, 0.3], aim: [0.2, 0.3, -0.7], palm: [-0.3, -0.3, -1]}}
  chin:        {weights: [0.3, 0.7], both: 0, pose: {wrist: [-0.27, 0.33, 0], palm: [0, -1, 0], hand: [fist, grasp]}}

# Each look-alike goes through its poses, a beat each, for a time in the range `lasts`. A pose
# inherits from the first. `both` is the chance that the other arm joins in, a beat late if
# `alternate`. `around` turns the whole gesture outward, in degrees.
look_alikes:
  stretch overhead: {weight: 2, both: 0.75, talk: groan, slow: 1.5, trunk: [-8, 0, 0], poses: [{wrist: [0.08, 0.1, 0.97], elbow: [1, 0, 0], palm: [-0.5, 1, 0], hand: [fist, open, relaxed, flat]}], loose: [0.15, 0.12, 0.03]}
  stretch clasped:  {weight: 1.2, both: 1, talk: groan, slow: 1.5, beat: 1.0, trunk: [-5, 0, 0], poses: [{wrist: [-0.18, 0.25, 0.93], elbow: [1, 0, 0], aim: [-0.9, 0, 0.3], palm: [0, 0, 1], hand: claw}, {wrist: [-0.15, -0.05, 0.97]}]}
  stretch wide:     {weight: 1.5, both: 0.95, talk: groan, slow: 1.4, beat: 1.1, trunk: [-8, 0, 0], poses: [{wrist: [0.5, 0, 0.35], elbow: [1, 0, -1], palm: [0, 1, 0], hand: [fist, fist, open]}, {wrist: [0.7, -0.05, 0.7]}]}
  stretch forward:  {weight: 1, both: 1, talk: groan, slow: 1.4, poses: [{wrist: [-0.18, 0.96, 0.05], elbow: [1, 0, -0.3], aim: [-0.9, 0.3, 0], palm: [0, 1, 0], hand: claw}], loose: [0.03, 0.03, 0.2]}
  side bend:        {weight: 0.8, talk: groan, slow: 1.5, trunk: [0, 22, 0], poses: [{wrist: [-0.2, 0.05, 0.92], elbow: [1, 0, 0], palm: [-1, 0, -0.3], hand: [flat, relaxed]}]}
  stretch across:   {weight: 1, talk: groan, slow: 1.3, lasts: [1.5, 4], poses: [{wrist: [-0.86, 0.48, -0.03], elbow: [0, 1, 0], palm: [0, -1, -0.4], hand: [flat, relaxed, fist]}], other: {wrist: [-0.12, 0.42, 0.02], elbow: [-0.4, 0.5, -1], palm: [0, -1, 0], hand: [fist, relaxed]}}
  stretch a wrist:  {weight: 0.6, talk: groan, lasts: [1.5, 4], poses: [{wrist: [-0.2, 0.97, -0.05], aim: [0, 0.1, 1], palm: [0, 1, 0], hand: flat}], other: {wrist: [-0.32, 0.92, 0.12], aim: [-0.7, 0.4, 0], palm: [0, -1, 0], hand: grasp}}
  behind the head:  {weight: 0.8, both: 0.7, talk: groan, poses: [{wrist: [-0.12, -0.12, 0.42], elbow: [1, 0.3, 0.4], palm: [0, 1, 0]}]}
  arms spread:      {weight: 2, both: 1, lasts: [0.8, 4], poses: [{wrist: [0.99, 0.1, -0.05], palm: [0, 0.4, -1], hand: [flat, open, relaxed, fist]}], loose: [0.02, 0.15, 0.2]}
  side raises:      {weight: 1.3, both: 0.75, beat: 0.9, lasts: [2, 5], prop: [dumbbell, null], poses: [{wrist: [0.97, 0.15, 0], palm: [-0.3, 0, -1], hand: [fist, fist, flat]}, {wrist: [0.28, 0.08, -0.95]}]}
  front raises:     {weight: 1, both: 0.85, alternate: 0.4, beat: 0.9, lasts: [2, 5], prop: [dumbbell, null], poses: [{wrist: [0, 0.98, 0.05], palm: [0, -0.3, -1], hand: [fist, fist, flat]}, {wrist: [0.08, 0.22, -0.96]}]}
  arm circles:      {weight: 0.7, both: 0.75, beat: 0.3, lasts: [2, 4], poses: [{wrist: [0.97, 0.3, 0], palm: [0, 0, -1], hand: [flat, fist]}, {wrist: [0.95, 0, 0.35]}, {wrist: [0.97, -0.25, 0]}, {wrist: [0.95, 0, -0.35]}]}
  windmill:         {weight: 0.5, both: 0.5, beat: 0.4, lasts: [2, 4], poses: [{wrist: [0.2, 0.97, 0], elbow: [1, 0, 0], hand: [flat, fist, relaxed]}, {wrist: [0.2, 0, 0.97]}, {wrist: [0.75, -0.6, 0]}, {wrist: [0.2, 0, -0.97]}]}
  jumping jacks:    {weight: 0.5, both: 1, beat: 0.5, lasts: [2, 4], poses: [{wrist: [0.45, 0.05, 0.88], palm: [0, 1, 0], hand: [flat, open]}, {wrist: [0.45, 0.05, -0.88]}]}
  punches:          {weight: 0.8, both: 0.8, alternate: 1, beat: 0.35, poses: [{wrist: [-0.2, 0.96, 0.05], palm: [-0.3, 0, -1], hand: fist}, {wrist: [-0.1, 0.38, 0.03]}]}
  curls:            {weight: 0.5, both: 0.6, alternate: 0.5, beat: 0.8, prop: [dumbbell], poses: [{wrist: [0.05, 0.35, -0.08], palm: [0, -0.7, 0.7], hand: fist}, {wrist: [0.1, 0.25, -0.93]}]}
  squat:            {weight: 0.8, both: 1, squat: 0.8, slow: 1.4, trunk: [22, 0, 0], poses: [{wrist: [-0.05, 0.93, 0.33], palm: [0, 0, -1], hand: [flat, fist]}]}
  reach:            {weight: 3.5, both: 0.15, around: [-25, 75], beat: 0.55, once: true, trunk: [14, 0, 0], poses: [{wrist: [0, 0.9, -0.2], palm: [-1, 0, -0.5], hand: [claw, relaxed, open]}, {wrist: [0, 0.95, -0.25], hand: grasp}, {wrist: [-0.1, 0.5, -0.35], hand: grasp}], loose: [0.05, 0.03, 0.3]}
  reach high:       {weight: 0.8, both: 0.25, around: [-10, 50], beat: 0.6, once: true, poses: [{wrist: [0, 0.65, 0.7], palm: [-0.6, 1, 0], hand: claw}, {wrist: [0, 0.68, 0.72], hand: grasp}]}
  pick up:          {weight: 1, both: 0.3, around: [-10, 40], squat: 0.6, slow: 1.4, lasts: [0.3, 1], trunk: [50, 0, 0], poses: [{wrist: [0, 0.8, -0.55], palm: [-0.4, -0.5, -1], hand: [claw, grasp]}]}
  hand over:        {weight: 2, both: 0.2, around: [-10, 45], prop: [cup, bottle, book, apple, phone], poses: [{wrist: [-0.1, 0.82, -0.35], palm: [-1, 0, 0.4], hand: grasp}], loose: [0.05, 0.07, 0.13]}
  ask for:          {weight: 0.7, both: 0.25, poses: [{wrist: [-0.05, 0.65, -0.5], palm: [0, 0, 1], hand: [relaxed, flat]}]}
  handshake:        {weight: 3, around: [-10, 70], beat: 0.25, lasts: [1, 3], trunk: [7, 0, 0], poses: [{wrist: [-0.2, 0.72, -0.5], aim: [0, 0.5, 0], palm: [-1, 0, 0], hand: [grasp, relaxed]}, {wrist: [-0.2, 0.7, -0.59]}], loose: [0.06, 0.09, 0.07]}
  bend over:        {weight: 1.2, both: 0.9, slow: 1.4, squat: 0.4, trunk: [40, 0, 0], poses: [{wrist: [0.08, 0.55, -0.78], palm: [-0.6, -0.6, -0.4], hand: [relaxed, flat, grasp]}], loose: [0.08, 0.1, 0.05]}
  sit down or rise: {weight: 0.9, both: 1, slow: 1.4, squat: 0.9, trunk: [28, 0, 0], poses: [{wrist: [0.15, 0.3, -0.87], elbow: [0.4, -1, 0], palm: [-0.5, -0.5, -0.6], hand: [relaxed, grasp, flat]}], loose: [0.1, 0.2, 0.05]}
  fidget:           {weight: 2, both: 0.4, beat: 0.6, poses: [{wrist: [0.12, 0.25, -0.88], elbow: [0.4, -1, 0], hand: [relaxed, loose index, grasp, flat, fist]}, {wrist: [0.05, 0.1, -0.85]}], loose: [0.14, 0.16, 0.05]}
  one up, one out:  {weight: 0.6, slow: 1.5, trunk: [0, 10, 0], poses: [{wrist: [0, 0.05, 0.95], elbow: [1, 0, 0], hand: [flat, relaxed]}], other: {wrist: [0.97, 0.1, -0.15], palm: [0, 0.3, -1], hand: [flat, relaxed]}}
  hold a weight out: {weight: 0.7, around: [0, 90], slow: 1.8, prop: [dumbbell, bottle], poses: [{wrist: [0, 0.98, -0.05], palm: [-0.6, 0, -1], hand: [fist, grasp]}], loose: [0.02, 0.02, 0.12]}
  stir:             {weight: 0.8, beat: 0.2, poses: [{wrist: [0, 0.5, -0.12], elbow: [1, 0, -0.1], aim: [-0.1, 0.2, -0.9], palm: [-0.2, -1, -0.3], hand: [index, loose index, grasp]}, {wrist: [-0.1, 0.6, -0.12], aim: [-0.3, 0.4, -0.8]}, {wrist: [-0.2, 0.48, -0.12], aim: [-0.5, 0.1, -0.8]}], loose: [0.06, 0.06, 0.15]}
  push:             {weight: 1.5, both: 0.85, slow: 0.8, lasts: [0.2, 1], trunk: [12, 0, 0], poses: [{wrist: [-0.05, 0.92, 0.05], aim: [0, 0.2, 1], palm: [0, 1, 0], hand: [open, flat]}], loose: [0.05, 0.05, 0.15]}
  lean on a wall:   {weight: 0.6, around: [40, 90], lasts: [2, 4], poses: [{wrist: [0, 0.94, 0.05], aim: [0, 0.1, 1], palm: [0, 1, 0], hand: open}], loose: [0.03, 0.04, 0.2]}
  wave:             {weight: 2.5, both: 0.12, beat: 0.25, poses: [{wrist: [0.45, 0.3, 0.2], aim: [0.2, 0, 0.6], palm: [0, 1, 0], hand: [open, flat]}, {wrist: [0.2, 0.33, 0.25], aim: [-0.3, 0, 0.6]}], loose: [0.1, 0.08, 0.14]}
  wave high:        {weight: 1, both: 0.3, beat: 0.4, poses: [{wrist: [0.68, 0.15, 0.65], elbow: [1, 0, -0.3], palm: [0, 1, 0], hand: [open, flat]}, {wrist: [0.1, 0.15, 0.88]}]}
  raise a hand:     {weight: 2, poses: [{wrist: [0.18, 0.15, 0.88], elbow: [1, 0.4, -0.3], palm: [-0.2, 1, 0], hand: [open, flat, flat, index, fist]}], loose: [0.12, 0.1, 0.15]}
  beckon:           {weight: 2.2, both: 0.3, around: [-10, 50], beat: 0.35, poses: [{wrist: [0, 0.75, -0.2], palm: [0, -0.4, 1], hand: [flat, relaxed]}, {wrist: [-0.05, 0.45, 0.02], aim: [0, -0.5, 0.5], palm: [0, -1, 0], hand: [relaxed, grasp]}], loose: [0.05, 0.07, 0.12]}
  beckon palm down: {weight: 0.7, around: [-10, 50], beat: 0.25, poses: [{wrist: [0, 0.75, 0], aim: [0, 0.6, 0.3], palm: [0, 0, -1], hand: flat}, {aim: [0, 0.2, -0.9], palm: [0, -1, -0.4], hand: relaxed}]}
  beckon a finger:  {weight: 0.6, beat: 0.25, poses: [{wrist: [-0.05, 0.58, -0.15], aim: [0, 0.3, 0.5], palm: [0, -0.6, 1], hand: index}, {hand: hooked index}]}
  shoo:             {weight: 1.6, both: 0.45, around: [-10, 40], beat: 0.33, poses: [{wrist: [0, 0.48, -0.32], aim: [0, 0.2, -0.8], palm: [0, -1, -0.3], hand: relaxed}, {wrist: [0.05, 0.8, -0.15], aim: [0, 0.6, 0.3], palm: [0, 0, -1], hand: [flat, open]}]}
  push away:        {weight: 1, both: 0.5, beat: 0.4, poses: [{wrist: [0, 0.42, -0.05], aim: [0, 0, 1], palm: [0, 1, 0], hand: [open, flat]}, {wrist: [0, 0.85, -0.03]}]}
  stop:             {weight: 2.5, both: 0.25, around: [-10, 45], poses: [{wrist: [0, 0.8, 0.03], aim: [0, 0.1, 1], palm: [0, 1, 0], hand: [open, flat]}], loose: [0.08, 0.17, 0.13]}
  slow down:        {weight: 1.5, both: 0.6, around: [0, 65], beat: 0.45, poses: [{wrist: [0, 0.7, -0.25], aim: [0, 0.8, 0.25], palm: [0, 0, -1], hand: [open, flat]}, {wrist: [0, 0.66, -0.58]}], loose: [0.05, 0.1, 0.08]}
  thumbs up:        {weight: 2, both: 0.25, around: [-10, 50], poses: [{wrist: [-0.05, 0.68, -0.1], aim: [0, 0.7, 0.1], palm: [-1, 0, 0], hand: thumb}], loose: [0.1, 0.2, 0.15]}
  thumbs down:      {weight: 0.6, around: [-10, 40], poses: [{wrist: [-0.05, 0.68, -0.1], elbow: [1, 0, -0.1], palm: [1, 0.3, -0.3], hand: thumb}], loose: [0.08, 0.13, 0.13]}
  raise a finger:   {weight: 1.6, around: [-10, 60], poses: [{wrist: [0.05, 0.45, 0.05], aim: [0, 0.05, 1], palm: [-0.6, 1, 0], hand: [index, index, loose index, victory, pinch]}], loose: [0.1, 0.1, 0.15]}
  wag a finger:     {weight: 1.6, around: [-10, 45], beat: 0.22, poses: [{wrist: [0.1, 0.5, 0.02], aim: [0.4, 0.1, 0.9], palm: [0, 1, 0], hand: index}, {wrist: [-0.03, 0.5, 0.03], aim: [-0.45, 0.1, 0.9]}], loose: [0.08, 0.12, 0.12]}
  circle a finger:  {weight: 1.2, beat: 0.2, poses: [{wrist: [0.35, 0.3, 0.3], aim: [0.2, 0, 0.9], palm: [-1, 0.6, 0], hand: index}, {wrist: [0.22, 0.45, 0.3], aim: [0, 0.3, 0.9]}, {wrist: [0.1, 0.3, 0.33], aim: [-0.3, 0, 0.9]}], loose: [0.08, 0.06, 0.25]}
  roll the hands:   {weight: 1, both: 1, alternate: 1, beat: 0.25, poses: [{wrist: [-0.18, 0.55, -0.18], elbow: [1, 0, -0.6], aim: [-0.7, 0, 0], palm: [0, -1, -0.3], hand: [fist, flat, index, relaxed]}, {wrist: [-0.18, 0.45, -0.4]}]}
  shrug:            {weight: 1.5, both: 0.9, poses: [{wrist: [0.4, 0.36, -0.35], elbow: [0, -0.3, -1], aim: [0.6, 0.3, 0], palm: [0, 0, 1], hand: [open, relaxed]}], loose: [0.1, 0.06, 0.13]}
  drink:            {weight: 1.2, prop: [cup, bottle], poses: [{wrist: [-0.15, 0.38, 0.15], elbow: [1, 0.4, -0.8], aim: [-0.5, 0, 0.3], palm: [-0.6, -1, 0], hand: grasp}]}
  phone:            {weight: 1, lasts: [2, 5], prop: [phone], poses: [{wrist: [-0.1, 0.16, 0.15], elbow: [0.4, 0.7, -1], palm: [-1, 0, 0], hand: grasp}]}
  tap a phone:      {weight: 1, beat: 0.3, lasts: [1.5, 4], head: [25, 0, 0], poses: [{wrist: [-0.12, 0.45, -0.28], aim: [-0.5, 0.3, -0.1], palm: [-0.3, 0, -1], hand: loose index}, {aim: [-0.5, 0.3, -0.4]}], other: {wrist: [-0.2, 0.5, -0.38], palm: [-0.3, -0.3, 1], hand: grasp}}
  take a photo:     {weight: 0.6, both: 0.5, prop: [phone], poses: [{wrist: [-0.12, 0.78, 0.15], aim: [0, 0.2, 0.7], palm: [-1, -0.6, 0], hand: grasp}], loose: [0.05, 0.12, 0.1]}
  scratch the head: {weight: 1.2, beat: 0.2, poses: [{wrist: [0, 0.08, 0.45], elbow: [1, 0.5, 0], aim: [-0.6, 0, 0.3], palm: [-0.6, 0, -1], hand: [claw, loose index]}, {wrist: [0, 0.03, 0.48], hand: grasp}]}
  touch the face:   {weight: 1.5, both: 0.15, poses: [{wrist: [-0.24, 0.35, 0.05], aim: [-0.2, -0.2, 0.8], palm: [-0.5, -1, 0], hand: [index, loose index, relaxed, fist, flat]}]}
  scratch an arm:   {weight: 0.8, beat: 0.25, poses: [{wrist: [-0.55, 0.33, -0.2], elbow: [0.3, 0.6, -1], palm: [0, -1, 0], hand: [claw, relaxed]}, {wrist: [-0.55, 0.33, -0.3]}], loose: [0.05, 0.02, 0.12]}
  read a watch:     {weight: 0.6, head: [25, 0, 0], poses: [{wrist: [-0.3, 0.52, -0.15], elbow: [1, 0.2, -0.4], palm: [0, 0.3, -1], hand: [fist, relaxed]}]}
  palms together:   {weight: 0.9, both: 1, poses: [{wrist: [-0.29, 0.4, -0.17], aim: [0, 0.3, 0.9], palm: [-1, 0, 0], hand: flat}], loose: [0.01, 0.04, 0.08]}
  clap:             {weight: 0.7, both: 1, beat: 0.2, poses: [{wrist: [-0.29, 0.52, -0.25], aim: [0, 0.5, 0.4], palm: [-1, 0, 0], hand: flat}, {wrist: [-0.05, 0.52, -0.25]}], loose: [0.01, 0.04, 0.1]}
  wipe:             {weight: 1, beat: 0.45, lasts: [1.5, 4], trunk: [20, 0, 0], poses: [{wrist: [0.25, 0.8, -0.35], aim: [0, 0.7, 0.2], palm: [0, 0.3, -1], hand: [flat, grasp]}, {wrist: [-0.25, 0.72, -0.38]}], loose: [0.05, 0.05, 0.15]}
  throw:            {weight: 0.5, beat: 0.3, once: true, poses: [{wrist: [0.3, -0.1, 0.4], elbow: [1, 0.4, -0.3], palm: [0, 1, 0], hand: grasp}, {wrist: [-0.05, 0.95, 0.1], palm: [0, 0, -1], hand: open}]}
