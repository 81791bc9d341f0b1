id: pod-idle
title: A pod has devices allocated and does not use them
for: pod
when: pod.idle
steps:
  - ask: Has it used its devices in the last three hours?
    layer: pod
    byHand: gpumedic devices
    ok: "!pod.idle"
    saw: cluster.monitoring.idleHolders.filter(holder, holder.source == 'pod/' + pod.namespace + '/' + pod.name)
    otherwise: workload.devices-idle
---
cause: workload.devices-idle
title: A pod's devices are idle
for: pod
layer: pod
severity: advice
summary: "{{ pod.topOwner }} has left its devices idle for at least 3 hours"
explanation: >-
  Prometheus has three hours of history for the pod, and in that time its devices never exceeded 2%
  of full load. No other pod can have them until it ends. It may be a forgotten notebook, or a
  server that is kept ready on purpose, so ask its owner.
fixes:
  - id: ask-owner
    title: Find its owner, and ask whether it can be stopped
    changes:
      - run: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
