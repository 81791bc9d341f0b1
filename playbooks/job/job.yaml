# It runs on a job whose first failure no other playbook has explained.
id: job-failing
title: My multi-node job hangs or dies
for: job
menu: 4
catchAll: true
when: [job.unwell]
affects: job.firstFailure.peers
steps:
  - ask: Have all of its pods started, with no failure of their own?
    layer: pod
    byHand: kubectl get pods -n {{ job.namespace }} -l {{ job.selector }} -o wide
    if: job.firstFailure.outcome == 'rank-failed'
    follow: pod-unaccounted
    with: job.firstFailure.pod
  - ask: Are the suspect ranks' nodes healthy?
    layer: kubelet
    byHand: kubectl get pods -n {{ job.namespace }} -l {{ job.selector }} -o wide
    if: job.firstFailure.outcome in ['rank-failed', 'rank-stalled', 'unclear']
    follow: node-health
    with: job.firstFailure.nodes
  - ask: Are their drivers and devices free of faults?
    layer: driver
    byHand: dmesg | grep -i xid
    if: job.firstFailure.outcome in ['rank-failed', 'rank-stalled', 'unclear']
    follow: driver
    with: job.firstFailure.nodes.filter(node, node.accelerated)
  - ask: Are the ports and links of its nodes up?
    layer: hardware
    byHand: grep . /sys/class/infiniband/*/ports/*/state; nvidia-smi nvlink -s
    if: job.firstFailure.outcome == 'unclear' || job.firstFailure.outcome == 'rank-stalled' && !job.firstFailure.proven
    follow: node-links
    with: >-
      job.firstFailure.nodes.filter(node, !node.probed && node.fabric.offersRdma)
      + job.pods.filter(pod, has(pod.node) && pod.node.probed).map(pod, pod.node)
  - ask: Are their ports' error counters as low as on similar nodes?
    layer: hardware
    byHand: grep . /sys/class/infiniband/*/ports/*/counters/*err*
    if:
      - job.firstFailure.outcome == 'unclear'
      - job.firstFailure.evidence.exists(said, said.text.matches('Got completion|retry count exceeded|completed with error'))
    follow: port-errors
    with: job.pods.filter(pod, has(pod.node) && pod.node.probed)
  - ask: Do its ranks connect without a service mesh in between?
    layer: pod
    byHand: kubectl get pods -n {{ job.namespace }} -l {{ job.selector }} -o 'custom-columns=NAME:.metadata.name,CONTAINERS:.spec.containers[*].name'
    if: [job.firstFailure.outcome == 'leader-unreachable', job.rendezvous.obstacle == 'none']
    ok: job.rendezvous.sidecar == ''
    saw: {text: "{{ job.rendezvous.sidecar == '' ? '' : 'its pods have the sidecar ' + job.rendezvous.sidecar + ', and got no further than connecting to each other' }}"}
    otherwise: [job.rendezvous-unreachable, job.rank-missing]
  - ask: Can its ranks reach their leader?
    layer: pod
    byHand: kubectl get services,endpointslices,networkpolicies -n {{ job.namespace }}
    ok: job.firstFailure.outcome != 'leader-unreachable'
    otherwise: job.rendezvous-unreachable
  - ask: Has every rank joined?
    layer: pod
    byHand: kubectl logs -n {{ job.namespace }} {{ job.leader.name }} --tail 20
    ok: job.firstFailure.outcome != 'rank-missing'
    otherwise: job.rank-missing
  - ask: Did every rank report the same timeout?
    layer: pod
    byHand: kubectl logs -n {{ job.namespace }} -l {{ job.selector }} --prefix --tail 200 | grep -i timeout
    ok: job.firstFailure.outcome != 'rank-stalled' || job.firstFailure.proven
    otherwise: [job.rank-stalled, workload.unexplained]
  - ask: Has every rank entered the collective that timed out?
    layer: pod
    byHand: kubectl logs -n {{ job.namespace }} -l {{ job.selector }} --prefix --tail 200 | grep -i 'last enqueued'
    ok: job.firstFailure.outcome != 'rank-stalled'
    otherwise: job.rank-stalled
  - ask: Are its ranks free of errors caused by a failed peer?
    layer: pod
    byHand: kubectl logs -n {{ job.namespace }} -l {{ job.selector }} --prefix --tail 200 | gpumedic explain
    ok: "!job.unwell || job.firstFailure.outcome == 'none'"
    otherwise: {cause: workload.unexplained, lastResort: true}
