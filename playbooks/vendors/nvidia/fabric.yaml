hostCommand: nvlink
run: [nvidia-smi, nvlink, -s]
folders: [/usr/local/nvidia/bin, /home/kubernetes/bin/nvidia/bin]
driverRoot: /run/nvidia/driver
---
table: device-links
vendor: nvidia
command: nvlink
device: '^(GPU \d+):'
up: '^Link \d+: [\d.]*[1-9]'
down: '(?i)inactive'
---
table: peer-memory
vendor: nvidia
modules: [nvidia_peermem, nv_peer_mem]
versionFile: /proc/driver/nvidia/version
dmaBufDriver: Open Kernel Module
kernelsWithoutDmaBuf: '^([2-4]\.|5\.(\d|1[01])\.)'
exemptModels: GeForce
# EFA's own driver reaches GPU memory.
exemptResources: '/efa$'
---
signature: nvlink-peers-cannot-connect
in: fabric-link-error
matches: 'P2P is disabled between NVLINK connected GPUs'
means: Two GPUs that are connected by NVLink cannot reach each other over it.
candidates: [fabric.nvlink-down, driver.fabric-manager]
---
signature: pasted-nvlink-inactive
in: pasted
matches: 'Link \d+: <inactive>'
means: This NVLink is down. That is a fault if the same link is up on the node's other GPUs, or on similar nodes.
candidates: [fabric.nvlink-down]
---
signature: imex-channel-missing
in: fabric-error
matches: 'MNNVL .*(not working|not supported) on this system.*IMEX channel'
means: The GPUs share a multi-node NVLink domain, and the container has no IMEX channel.
candidates: [fabric.imex]
---
signature: imex-daemon-not-ready
in: [fabric-error, fabric-claim-error]
matches: 'MNNVL .*(not working|not supported) on this system|not ready in ComputeDomain|ComputeDomain (is )?not [Rr]eady'
means: The IMEX daemons of the multi-node NVLink domain are not all running, or cannot reach each other.
candidates: [fabric.imex]
---
signature: imex-daemon-fails
in: own-last-error
matches: '(?i)\[ERROR\].*\bimex\b'
means: The IMEX daemon cannot start. Only one can run on a node, so the host's own nvidia-imex.service must be off.
candidates: [fabric.imex]
---
signature: pasted-fabric-memory-not-permitted
in: pasted
matches: '(?i)(NOT_PERMITTED|operation not permitted).*cuMemCreate|cuMemCreate.*(NOT_PERMITTED|operation not permitted)'
means: The program allocates memory to share between nodes over NVLink, and the container has no IMEX channel.
candidates: [fabric.imex]
---
signature: pasted-fabric-memory-not-imported
in: pasted
matches: '(?i)cuMemImportFromShareableHandle.*(invalid resource handle|INVALID_HANDLE|NOT_PERMITTED|operation not permitted)'
means: The program cannot map a peer's GPU memory. Between nodes, that needs a running IMEX daemon on each and the same IMEX channel in both containers.
candidates: [fabric.imex, workload.unexplained]
---
cause: fabric.imex
title: A multi-node NVLink domain is missing its IMEX channel or daemon
for: pod
layer: pod
summary: >-
  {{ pod.inStack ? 'Jobs' : pod.topOwner.kind + '/' + pod.namespace + '/' + pod.topOwner.name }} cannot use NVLink between nodes, because
  {{ pod.inStack ? 'the IMEX daemon on ' + pod.nodeName + ' fails' : line.contains('IMEX channel') ? 'its container has no IMEX channel' : 'the IMEX daemons of its nodes are not ready' }}
explanation: >-
  GPUs in different nodes share memory over NVLink only through IMEX. Under Kubernetes a ComputeDomain
  starts an IMEX daemon on each node, and every pod must claim the channel that the domain's
  ResourceClaimTemplate gives. All of the nodes must have the same nvidia.com/gpu.clique label.
groupBy: "{{ pod.topOwner }}"
affected: "has(pod.job) ? [pod.job.ref] : []"
fixes:
  - id: claim-channel
    title: Create a ComputeDomain, and have each pod claim its channel
    if: line.contains('IMEX channel')
    changes:
      - run:
          - kubectl get computedomains,resourceclaimtemplates -n {{ pod.namespace }}
          - "# Replace TEMPLATE with the name in the ComputeDomain's spec.channel.resourceClaimTemplate."
      - target: pod.fabric.worker
        podSpec:
          resourceClaims: [{name: imex-channel, resourceClaimTemplateName: TEMPLATE}]
          containers: [{name: "{{ pod.fabric.worker.container.name }}", resources: {claims: [{name: imex-channel}]}}]
  - id: stop-host-daemon
    title: Turn off the host's own IMEX daemon
    if: [pod.inStack, "line.contains('IN_USE')", has(pod.node)]
    decision: true
    notes: Jobs that use the host's daemon, and no ComputeDomain, lose NVLink between nodes.
    changes:
      - {target: pod.node, runOnNode: systemctl mask --now nvidia-imex.service}
  - id: check-daemons
    title: Find the node whose IMEX daemon is not ready
    notes: The host's own nvidia-imex.service must be off where a ComputeDomain starts the daemon.
    changes:
      - run:
          - kubectl get computedomains -n {{ pod.namespace }} -o yaml
          - kubectl get pods -A -l resource.nvidia.com/computeDomain -o wide
          - kubectl get nodes -L nvidia.com/gpu.clique
---
cause: fabric.nvlink-down
title: An NVLink is down
for: node
layer: hardware
summary: "NVLinks are down on a GPU of {{ node.name }}"
explanation: >-
  The GPU still responds and is still advertised, but traffic to the other GPUs takes fewer links or
  PCIe. A collective runs at the speed of its slowest member, so every job on this node slows down
  or fails.
affected: node.workloads.filter(pod, pod.unwell && pod.fabric.transportFails)
fixes:
  - id: cordon
    title: Keep new pods off the node
    if: "!node.cordoned"
    changes: {cordon: true}
  - id: retrain-links
    title: Drain the node and reboot it to retrain the links
    notes: If a link stays down, have the GPU, its bridge or the baseboard reseated or replaced.
    changes:
      - run: kubectl drain {{ node.name }} --ignore-daemonsets --delete-emptydir-data
      - runOnNode: ["# Save the error counters and a report for the vendor's support first.", nvidia-smi nvlink -e, nvidia-bug-report.sh, reboot]
      - run: kubectl uncordon {{ node.name }}
---
cause: fabric.gpudirect-missing
title: The node does not support GPUDirect RDMA
for: node
layer: driver
severity: warning
summary: "{{ node.name }} has no GPUDirect RDMA (no peer-memory module or DMA-BUF), so RDMA traffic is copied through host memory"
explanation: >-
  A network card reaches GPU memory directly through the nvidia_peermem module, or through DMA-BUF,
  which needs the open kernel module and Linux 5.12. Without either, jobs that span nodes work, but
  much more slowly.
fixes:
  - id: load-peermem
    title: Have the GPU Operator load nvidia_peermem
    if: node.driver.managed
    notes: >-
      This changes the driver's pod, so the operator evicts the GPU pods of every node in turn. The
      module needs MLNX_OFED or DOCA-OFED; where the host has that, set driver.rdma.useHostMofed too.
    changes:
      - run: "# In the GPU Operator's values, set driver.rdma.enabled=true, or driver.kernelModuleType=open for DMA-BUF."
      - run: kubectl get clusterpolicies -o 'jsonpath={.items[*].spec.driver.rdma}'
  - id: load-peermem
    title: Load nvidia_peermem, now and at each boot
    notes: The module loads only if the driver was built after MLNX_OFED or DOCA-OFED was installed. Running jobs use it once they restart.
    changes:
      - runOnNode: [modprobe nvidia_peermem, echo nvidia_peermem >/etc/modules-load.d/nvidia-peermem.conf]
