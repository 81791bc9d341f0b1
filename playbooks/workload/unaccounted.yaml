# Catch-all playbooks run last, in this order, on whatever is unwell and no finding names.
id: pod-unaccounted
title: A pod is failing, and no other playbook says why
for: pod
catchAll: true
when:
  - pod.unwell
  # A refusal by the kubelet that the pod's controller has got past.
  - "!(pod.deviceUse.rejected && pod.owner.kind != 'pod' && pod.trouble.outlived)"
steps:
  - {if: pod.inStack, follow: component-unaccounted}
  - {if: pod.waiting, follow: pod-waiting}
  - {if: "!pod.waiting", follow: pod-failing}
  - {if: [has(pod.node), "!pod.node.ready"], follow: node-health}
  - ask: Is it free of scheduling gates?
    layer: scheduler
    if: pod.health.ailment == 'held'
    byHand: kubectl get pod -n {{ pod.namespace }} {{ pod.name }} -o 'jsonpath={.spec.schedulingGates}'
    ok: size(pod.health.gates) == 0
    otherwise: workload.held
  - ask: Is it free of a segmentation fault?
    layer: pod
    # One in a library of the driver or the network may be the node's doing.
    if:
      - pod.health.ailment in ['failing', 'restarting'] && pod.workload && pod.trouble.segfaults
      - >-
        !pod.trouble.fatalLogs.exists(log, log.text.matches(
        '(?i)lib(cuda|nvidia|[nr]ccl|amdhip|hsa|ibverbs|mlx5|fabric|uc[pt]|mpi|rbln|nrt)[a-z0-9_-]*[.]so|NCCL WARN|CUDA error|Cuda failure'))
    byHand: kubectl logs -n {{ pod.namespace }} {{ pod.name }} -c {{ pod.trouble.container }} --previous
    ok: "!pod.trouble.segfaults"
    otherwise: [workload.own-error, workload.unexplained]
  - ask: Is its log free of errors in its own code?
    layer: pod
    if: pod.health.ailment in ['failing', 'restarting']
    byHand: kubectl logs -n {{ pod.namespace }} {{ pod.name }} -c {{ pod.trouble.container }} --previous
    ok: "!pod.trouble.ownError"
    otherwise: workload.own-error
  - ask: Is it healthy?
    layer: pod
    byHand: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
    ok: "!pod.unwell"
    otherwise: {cause: workload.unexplained, lastResort: true}
---
id: component-unaccounted
title: A pod of the accelerator stack is failing, and no other playbook says why
for: pod
steps:
  - {if: pod.stalled, follow: component}
  - {if: "pod.health.ailment == 'restarting'", follow: own-failure}
  - ask: Is its log free of known faults?
    layer: plugin
    if: pod.health.ailment == 'restarting'
    byHand: kubectl logs -n {{ pod.namespace }} {{ pod.name }} -c {{ pod.trouble.container }} --previous
    signatures: component-log
    read: pod.trouble.logs
  - ask: Does it work?
    layer: plugin
    byHand: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
    ok: "!pod.unwell"
    saw: [pod.trouble.state, pod.health.conditions]
    otherwise: {cause: component.unexplained, lastResort: true}
---
id: workload-unaccounted
title: A controller or a job is missing pods, and no other playbook says why
for: workload
catchAll: true
# Only those that lack pods are subjects of this kind.
when: "true"
steps:
  - ask: Is it allowed to start its pods?
    layer: scheduler
    byHand: kubectl get {{ workload.resource }} -n {{ workload.namespace }} {{ workload.name }} -o yaml
    ok: workload.state != 'suspended'
    otherwise: workload.held
  - ask: Does it have all of its pods?
    layer: pod
    byHand: kubectl describe {{ workload.resource }} -n {{ workload.namespace }} {{ workload.name }}
    ok: "!(workload.state in ['failed', 'lacks-pods'])"
    otherwise: workload.unexplained
---
id: node-unaccounted
title: A node advertises too few devices, and no other playbook says why
for: node
catchAll: true
when: [node.impaired, "!node.ready || !node.mayUseDra"]
affects: node.blockedPods
steps:
  - follow: node-health
  - ask: Does it advertise all of its devices?
    layer: kubelet
    byHand: kubectl describe node {{ node.name }}
    ok: "!node.impaired"
    otherwise: {cause: node.unexplained, lastResort: true}
