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
signature: neuron-devices-apart
in: workload-failure
matches: '(?i)(MLA logical Ids|Neuron ?(devices|cores?)\b.{0,40}) (must be|are not) (contiguous|consecutive)|non-contiguous Neuron'
means: The container was given Neuron devices that are not next to each other.
candidates: workload.neuron-devices-apart
---
cause: workload.neuron-devices-apart
title: The pod's Neuron devices are not next to each other
for: pod
layer: scheduler
summary: "{{ pod.topOwner }} was given Neuron devices on {{ pod.nodeName }} that are not next to each other"
explanation: >-
  The Neuron runtime needs neighbouring devices, and the kubelet hands out any that are free. AWS's
  Neuron scheduler extension picks neighbours for the pods that name its scheduler.
fixes:
  - id: use-neuron-scheduler
    title: Install the Neuron scheduler extension, and name its scheduler in the pod's schedulerName
    changes:
      - run:
          - "# In the Neuron Helm chart, set scheduler.enabled=true. Then set schedulerName here:"
          - kubectl edit {{ pod.owner.kind }} -n {{ pod.namespace }} {{ pod.owner.name }}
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
