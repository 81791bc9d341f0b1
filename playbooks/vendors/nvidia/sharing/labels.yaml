id: memory-label
title: A scheduler cannot learn how much memory a node's cards have
for: node
steps:
  - ask: Does a label give the memory of its cards?
    layer: scheduler
    byHand: kubectl get node {{ node.name }} -L nvidia.com/gpu.memory
    ok: "'nvidia.com/gpu.memory' in node.labels && node.labels['nvidia.com/gpu.memory'].matches('^[1-9][0-9]*$')"
    saw: {text: "it advertises {{ count(node.allocatableDevices, 'GPU') }}, and no label nvidia.com/gpu.memory gives their size"}
    otherwise: node.label-missing
---
cause: node.label-missing
title: A label that the scheduler needs is missing
for: node
layer: scheduler
summary: "{{ node.name }} is missing the label nvidia.com/gpu.memory, so KAI cannot allocate its GPUs by MiB"
explanation: >-
  KAI turns the annotation gpu-memory into a fraction of a card by this label, and without it
  assumes that a card has 100 MiB. GPU Feature Discovery writes the label. It leaves it out for a
  GPU with unified memory, which reports no size. The annotation gpu-fraction needs no label.
saw:
  - text: >-
      {{ node.stackPods.exists(pod, pod.role == 'feature-discovery' && pod.ready) ? 'GPU Feature Discovery runs here, and has not written the label'
      : 'no GPU Feature Discovery pod is Ready here' }}
fixes:
  - id: label-memory
    title: Label the node with the MiB that pods may use of each GPU
    notes: Set MIB first. With unified memory, leave enough for the host and for the pods' own memory.
    changes:
      - run: kubectl label node {{ node.name }} --overwrite nvidia.com/gpu.memory="$MIB"
  - id: run-discovery
    title: Run GPU Feature Discovery on the node, which writes the label
    if: "!node.stackPods.exists(pod, pod.role == 'feature-discovery' && pod.ready)"
    notes: Both the GPU Operator's chart and the device plugin's turn it on with gfd.enabled=true.
    changes:
      - run: kubectl get daemonsets -A -o wide
