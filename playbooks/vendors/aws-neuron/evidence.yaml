hostFile: /dev/neuron*
listOnly: true
---
hostSoftware: aws-neuron
kernelLog: neuron
