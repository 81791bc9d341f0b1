id: rival-plugins
title: Two device plugins run on a node
for: node
when: size(node.rivalPlugins) > 0
steps:
  - ask: Does only one plugin register its devices?
    layer: plugin
    byHand: kubectl get pods -A -o wide --field-selector spec.nodeName={{ node.name }}
    ok: size(node.rivalPlugins) == 0
    saw:
      - text: "{{ node.rivalPlugins.map(pod, pod.ref) }} are Ready here, and Allocatable has {{ node.allocatableDevices }} {{ node.vendor.resource }}"
    otherwise: plugin.duplicate
---
cause: plugin.duplicate
title: Two device plugins register one resource
for: node
layer: plugin
summary: "{{ node.rivalPlugins.map(pod, pod.owner.name) }} each register {{ node.vendor.resource }} on {{ node.name }}"
explanation: >-
  The kubelet keeps one plugin for each resource, and the last to register wins. That can change at
  every restart. If a sharing plugin loses, Allocatable falls to the number of cards while its
  scheduler still hands out shares, and the kubelet rejects the pods that it schedules.
subjects: node.rivalPlugins.map(pod, pod.owner)
groupBy: "{{ node.rivalPlugins.map(pod, pod.owner) }}"
fixes:
  - id: keep-one
    title: Turn off the operator's device plugin, and let the other register again
    decision: true
    if:
      - has(node.operands.policy) && node.rivalPlugins.exists(pod, pod.operand.managed)
      - cluster.acceleratorNodes.all(each, size(each.rivalPlugins) > 0)
    notes: Recreate the remaining plugin on every other node too. The operator would bring a deleted DaemonSet back. If Helm installed it, set devicePlugin.enabled=false in its values too.
    changes:
      - run:
          - "kubectl patch {{ node.operands.policy.argument }} --type merge -p {{ '{\"spec\":{\"devicePlugin\":{\"enabled\":false}' + '}' + '}' }}"
          - >-
            kubectl wait --for=delete --timeout=5m -n {{ node.rivalPlugins.filter(pod, pod.operand.managed)[0].namespace }}
            pod {{ node.rivalPlugins.filter(pod, pod.operand.managed)[0].name }}
      - restart: node.rivalPlugins.filter(pod, !pod.operand.managed)
  - id: keep-one
    title: Keep the operator's device plugin off this node, and let the other register again
    decision: true
    if: [node.driver.nvidia, "node.rivalPlugins.exists(pod, pod.operand.managed)"]
    notes: Other nodes rely on the operator's plugin, so devicePlugin.enabled must stay true.
    changes:
      - run:
          - kubectl label node {{ node.name }} --overwrite nvidia.com/gpu.deploy.device-plugin=false
          - >-
            kubectl wait --for=delete --timeout=5m -n {{ node.rivalPlugins.filter(pod, pod.operand.managed)[0].namespace }}
            pod {{ node.rivalPlugins.filter(pod, pod.operand.managed)[0].name }}
      - restart: node.rivalPlugins.filter(pod, !pod.operand.managed)
  - id: separate
    title: Give the plugins node selectors that do not overlap, or uninstall one
    decision: true
    notes: Afterwards, delete the remaining plugin's pod on the node, so that it registers again.
    changes:
      - run: kubectl edit {{ node.rivalPlugins[0].owner.kind }} -n {{ node.rivalPlugins[0].namespace }} {{ node.rivalPlugins[0].owner.name }}
