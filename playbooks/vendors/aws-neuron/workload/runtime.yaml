signature: neuron-driver-too-old
in: workload-failure
matches: 'This runtime requires Neuron Driver version'
means: The image's Neuron runtime needs a newer driver than the node has.
candidates: workload.neuron-driver-too-old
---
signature: neuron-cores-taken
in: workload-failure
matches: 'Neuron ?Core\(s\) not available'
means: The process needs more NeuronCores than are free in its container.
candidates: workload.neuron-cores-taken
---
cause: workload.neuron-driver-too-old
title: The image's Neuron runtime needs a newer driver
for: pod
layer: pod
summary: "The Neuron runtime of {{ pod.topOwner }} needs a newer driver than {{ pod.nodeName }} has"
explanation: The runtime comes with the image, and the driver with the node. The error shows the minimum driver version.
fixes:
  - id: newer-driver
    title: Move the node to a newer driver, or use an image of an older Neuron release
    changes:
      - run:
          - "# Update the node group's image, or aws-neuronx-dkms on the node."
          - kubectl get node {{ pod.nodeName }} -o wide
---
cause: workload.neuron-cores-taken
title: The pod needs more NeuronCores than are free
for: pod
layer: pod
summary: "A process of {{ pod.topOwner }} needs more NeuronCores than are free in its container"
explanation: >-
  Only one process can use a NeuronCore, and a process takes all that it sees unless
  NEURON_RT_NUM_CORES or NEURON_RT_VISIBLE_CORES says otherwise. So a second worker finds none, as
  does a model that was compiled for more cores than the pod requests.
fixes:
  - id: fit-cores
    title: Request more cores, or give each process its share with NEURON_RT_NUM_CORES
    changes:
      - run: kubectl get {{ pod.owner.kind }} -n {{ pod.namespace }} {{ pod.owner.name }} -o yaml
