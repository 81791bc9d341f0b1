id: node-links
title: A port or a link of a node is down
for: node
steps:
  - ask: Are the links between its devices up?
    layer: hardware
    byHand: nvidia-smi nvlink -s
    # Without Fabric Manager every link is down, and the driver's checks say so.
    if: [node.accelerated, "!node.driver.lacksFabric"]
    ok: size(node.fabric.linkFaults) == 0
    saw: node.fabric.linkFaults
    otherwise: fabric.nvlink-down
    goOn: true
  - ask: Are its RDMA ports up, and as fast as on similar nodes?
    layer: hardware
    byHand: grep . /sys/class/infiniband/*/ports/*/state /sys/class/infiniband/*/ports/*/rate
    ok: size(node.fabric.portFaults) == 0
    saw: node.fabric.portFaults
    otherwise: fabric.port-down
---
# The counters run since boot, so they count only against a job that lost packets.
id: port-errors
title: An RDMA port is up and loses packets
for: pod
steps:
  - ask: Are the error counters of its node's ports as low as on similar nodes?
    layer: hardware
    byHand: grep . /sys/class/infiniband/*/ports/*/counters/*err*
    ok: size(pod.node.fabric.portErrors) == 0
    saw: pod.node.fabric.portErrors
    otherwise: [fabric.port-down, workload.unexplained]
---
id: node-fabric
title: A node advertises its accelerators, and its fabric shows a fault
for: node
when: [node.probed, node.ready, "!node.impaired"]
steps:
  - follow: driver
    if: node.expectedDevices > 0 || node.usesDra
  - follow: node-links
  - follow: peer-memory
    if: size(node.fabric.resources) > 0
---
id: peer-memory
title: RDMA traffic is copied through host memory
for: node
steps:
  - ask: Can its network cards reach the devices' memory?
    layer: driver
    byHand: lsmod | grep peer; cat /proc/driver/nvidia/version
    ok: size(node.fabric.peerMemoryObstacles) == 0
    saw: node.fabric.peerMemoryObstacles
    otherwise: fabric.gpudirect-missing
---
id: pod-fabric
title: A pod cannot reach its peers
for: pod
steps:
  - ask: Can its claims for the fabric be prepared?
    layer: kubelet
    if: pod.health.ailment == 'not-started'
    byHand: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
    signatures: fabric-claim-error
    read: pod.trouble.warnings
  # Before the host's ports, which may have come up again since.
  - ask: Does its log show that its node's ports and links stayed up?
    layer: hardware
    if: ["pod.health.ailment in ['failing', 'restarting']", pod.fabric.worker.name == pod.name]
    byHand: kubectl logs -n {{ pod.namespace }} {{ pod.name }} -c {{ pod.trouble.container }} --previous
    signatures: fabric-link-error
    read: pod.deviceUse.fatalWords
  - ask: Has its port stayed up while packets were lost?
    layer: hardware
    if: ["pod.health.ailment in ['failing', 'restarting']", pod.fabric.worker.name == pod.name]
    byHand: kubectl logs -n {{ pod.namespace }} {{ pod.name }} -c {{ pod.trouble.container }} --previous
    signatures: fabric-port-flap
    read: pod.deviceUse.fatalWords.filter(said, said.text.contains('Got completion'))
  - follow: node-links
    if:
      - pod.health.ailment in ['failing', 'restarting']
      - pod.fabric.mayHaveRdma && pod.fabric.transportFails
  - ask: Is its log free of RDMA and network interface errors?
    layer: pod
    if: pod.health.ailment in ['failing', 'restarting']
    byHand: kubectl logs -n {{ pod.namespace }} {{ pod.name }} -c {{ pod.trouble.container }} --previous
    signatures: fabric-error
    read: pod.deviceUse.fatalWords
  - ask: If it is a launcher, can it log in to its workers?
    layer: pod
    if: ["pod.health.ailment in ['failing', 'restarting']", has(pod.job)]
    byHand: kubectl logs -n {{ pod.namespace }} {{ pod.name }} -c {{ pod.trouble.container }} --previous
    signatures: launcher-login
    read: pod.deviceUse.fatalWords
---
id: job-transport
title: My multi-node job is slow
for: job
menu: 7
when:
  - job.leader.fabric.worker.ready
  - has(job.leader.fabric.worker.node) && job.leader.fabric.worker.node.fabric.offersRdma
  - "!job.unwell"
  - >-
    cel.bind(first, job.leader.fabric.worker.nodeName,
    job.pods.exists(pod, pod.nodeName != first && pod.ready && has(pod.node) && pod.node.accelerated))
  - job.pods.all(pod, !has(pod.node) || size(pod.devices) == 0 || pod.node.fabric.offersRdma)
  # It asks for sockets, and for no RDMA device.
  - >-
    cel.bind(worker, job.leader.fabric.worker, size(worker.fabric.resources) > 0
    || !worker.container.env.exists(name, (name + '=' + worker.container.env[name]).matches('(?i)^NCCL_(IB_DISABLE=1|NET=socket)$')))
steps:
  - ask: Does its log show a network other than sockets?
    layer: pod
    byHand: kubectl logs -n {{ job.namespace }} {{ job.leader.name }} | grep -E 'Using network|via NET/'
    signatures: socket-transport
    read: job.leader.trouble.logs
  - ask: Does it have an RDMA device?
    layer: pod
    # A Ray job's pods often use no collective at all.
    if: "!job.ref.kind.startsWith('ray') && size(job.leader.fabric.worker.devices) > 0"
    byHand: kubectl exec -n {{ job.namespace }} {{ job.leader.fabric.worker.name }} -- ls /dev/infiniband
    ok: >-
      job.leader.fabric.worker.fabric.mayHaveRdma
      || job.leader.trouble.logs.exists(log, log.text.contains('Using network ') || log.text.contains(' via NET/'))
    saw:
      - text: its log does not say which network it uses; with NCCL_DEBUG=INFO it says "Using network Socket" or "Using network IB" at its start
    otherwise: [fabric.tcp-fallback, fabric.rdma-not-given]
  - ask: Does it use GPUDirect RDMA?
    layer: driver
    if: ["!job.leader.fabric.worker.node.probed", "!('NCCL_NET_GDR_LEVEL' in job.leader.fabric.worker.container.env)"]
    byHand: kubectl logs -n {{ job.namespace }} {{ job.leader.name }} | grep GDR
    follow: pod-without-gpudirect
    with: "job.leader.fabric.worker.name == job.leader.name ? [job.leader] : []"
---
id: pod-without-gpudirect
title: A pod uses RDMA without GPUDirect
for: pod
steps:
  - follow: peer-memory
    if: pod.trouble.logs.exists(log, log.text.contains(' GDR 0') && log.text.contains('Using network IB'))
  - ask: Does its log show GPUDirect in use?
    layer: driver
    byHand: kubectl logs -n {{ pod.namespace }} {{ pod.name }} | grep GDR
    signatures: staged-transport
    read: "pod.trouble.logs.filter(log, log.text.contains('Using network IB'))"
