id: pod-npus
title: A pod's NPUs cannot work together
for: pod
when: pod.npus.checkable
steps:
  - ask: Does each container see its NPUs, and /dev/rsd0?
    layer: pod
    byHand: kubectl exec -n {{ pod.namespace }} {{ pod.name }} -- sh -c 'rbln-smi -L; ls -l /dev/rsd0'
    ok: size(pod.npus.missing) == 0
    saw:
      - pod.npus.missing
      - {source: "{{ pod.ref }}", text: "{{ size(pod.npus.missing) == 0 ? 'all are there' : '' }}"}
    otherwise: npu.devices-missing
  - ask: Is each NPU's status normal?
    layer: hardware
    byHand: kubectl exec -n {{ pod.namespace }} {{ pod.name }} -- rbln-smi -j -g
    ok: size(pod.npus.faults) == 0
    saw:
      - pod.npus.faults
      - {source: "{{ pod.ref }}", text: "{{ size(pod.npus.faults) == 0 ? 'none reports a fault' : '' }}"}
    otherwise: device.faulty
  - ask: Are a container's NPUs in one RSD group?
    layer: pod
    byHand: kubectl exec -n {{ pod.namespace }} {{ pod.name }} -- rbln-smi -j -g
    ok: size(pod.npus.splits) == 0
    saw:
      - pod.npus.splits
      - {source: "{{ pod.ref }}", text: "{{ size(pod.npus.splits) == 0 ? 'they share one group' : '' }}"}
    otherwise: npu.group-split
---
cause: npu.devices-missing
title: A container is missing requested NPUs or /dev/rsd0
for: pod
layer: pod
summary: "{{ pod.name }} was not given all of its NPU devices: {{ pod.npus.missing[0].text }}"
explanation: >-
  For each container the device plugin puts its NPUs into a new RSD group, and passes that group in as
  /dev/rsd0. It does so once, when the container is created, and needs CDI in the runtime.
fixes:
  - id: recreate-pod
    title: Read the plugin's log, then recreate the pod
    notes: A pod without a controller must be created again from its manifest.
    changes:
      - if: size(pod.node.plugin.pods) > 0
        run: kubectl logs -n {{ pod.node.plugin.pod.namespace }} {{ pod.node.plugin.pod.name }} --tail 100
      - run: kubectl delete pod -n {{ pod.namespace }} {{ pod.name }}
---
cause: npu.group-split
title: A container's NPUs are not in one RSD group
for: pod
layer: pod
summary: "The NPUs of {{ pod.name }} are not in one RSD group, so one model cannot span them"
explanation: >-
  The device plugin makes one group of a container's NPUs when it allocates them. That failed ("recreate
  RSD group" in its log), or the groups were changed on the host since. A new pod gets a new group.
fixes:
  - id: recreate-pod
    title: Read the plugin's log, then recreate the pod
    notes: A pod without a controller must be created again from its manifest.
    changes:
      - if: size(pod.node.plugin.pods) > 0
        run: kubectl logs -n {{ pod.node.plugin.pod.namespace }} {{ pod.node.plugin.pod.name }} --tail 100
      - run: kubectl delete pod -n {{ pod.namespace }} {{ pod.name }}
