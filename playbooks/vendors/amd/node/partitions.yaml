id: amd-partitions
title: A node's GPU partitions do not match its label
for: node
when:
  - "'dcm.amd.com/gpu-config-profile' in node.labels"
  - "'dcm.amd.com/gpu-config-profile-state' in node.labels"
steps:
  - ask: Has the Device Config Manager applied the profile?
    layer: driver
    byHand: kubectl get node {{ node.name }} -L dcm.amd.com/gpu-config-profile,dcm.amd.com/gpu-config-profile-state
    ok: node.labels['dcm.amd.com/gpu-config-profile-state'] != 'failure'
    saw: {text: "dcm.amd.com/gpu-config-profile-state={{ node.labels['dcm.amd.com/gpu-config-profile-state'] }}"}
    otherwise: device.partitioning-failed
---
cause: device.partitioning-failed
title: The GPUs could not be partitioned
for: node
layer: driver
severity: warning
summary: "The partition profile {{ node.labels['dcm.amd.com/gpu-config-profile'] }} is not applied on {{ node.name }}"
explanation: >-
  The Device Config Manager rejects a profile that is missing from its ConfigMap or that does not
  fit the GPUs. It also fails while any process has a GPU open, the operator's own pods included,
  and then tries again.
fixes:
  - id: read-reason
    title: Read the Device Config Manager's error
    changes:
      - run:
          - kubectl get events -A | grep -i partition
          - kubectl get pods -A -o wide --field-selector spec.nodeName={{ node.name }}
---
cause: node.partitioning-taint
title: The node is still tainted for partitioning
for: node
layer: scheduler
summary: "{{ node.name }} has the taint amd-dcm, which keeps the device plugin off it"
explanation: >-
  The taint clears the node while its GPUs are partitioned, and whoever set it must remove it. The
  plugin must not tolerate it, because it would keep the GPUs open and partitioning would fail.
fixes:
  - id: untaint
    title: Remove the taint once the profile's state is success
    changes:
      - run:
          - kubectl get node {{ node.name }} -L dcm.amd.com/gpu-config-profile-state
          - kubectl taint node {{ node.name }} amd-dcm-
---
cause: plugin.partitions-differ
title: The device plugin rejects GPUs that are partitioned differently
for: pod
layer: plugin
summary: "The GPUs of {{ pod.nodeName }} are partitioned in different ways, which {{ pod.owner.name }} does not support"
explanation: >-
  Under the naming strategy "single", every partition is an amd.com/gpu, so all must be the same.
  Under "mixed", each kind has its own resource, such as amd.com/cpx_nps4.
subjects: pod.owner
fixes:
  - id: align-partitions
    title: Partition all of the node's GPUs the same way
    notes: >-
      To keep the layout, start the plugin with -resource_naming_strategy=mixed instead. That
      renames the resources on all of its nodes, so pods that request amd.com/gpu would stay
      Pending.
    changes:
      - run: kubectl drain {{ pod.nodeName }} --ignore-daemonsets --delete-emptydir-data
      - runOnNode: [amd-smi static --partition, "# Give each GPU the same mode, with amd-smi set or a profile of the Device Config Manager."]
      - run: kubectl uncordon {{ pod.nodeName }}
