cause: fabric.port-down
title: An RDMA port is down, or slower than on similar nodes
for: node
layer: hardware
summary:
  - >-
    On {{ node.name }}, {{ node.probed && size(node.fabric.portFaults) > 0
    ? node.fabric.portFaults.map(fault, fault.text.split(';')[0])
    : node.probed && size(node.fabric.portErrors) > 0 ? [node.fabric.portErrors[0].text.split(';')[0]] : ['an RDMA port went down'] }}
  - "On {{ node.name }}, an RDMA port went down"
explanation: >-
  The usual reasons are a cable, a transceiver or the switch's port; the state INIT means that no
  subnet manager answers. The node still advertises its RDMA resource. A running job fails with
  errors on every rank, and a new one skips the port and runs slowly.
affected: node.workloads.filter(pod, pod.unwell && pod.fabric.transportFails)
saw: "node.probed ? node.fabric.portFaults : []"
fixes:
  - id: cordon
    title: Keep new pods off the node
    if: "!node.cordoned"
    changes: {cordon: true}
  - id: check-port
    title: Check the port, then have its cable or transceiver reseated or replaced
    notes: In a cloud, report the machine and replace it. For a port in the state INIT, start the subnet manager.
    changes:
      - runOnNode: [ibstat, rdma link show, "dmesg | grep -iE 'mlx5|efa|link (down|up)'"]
---
cause: fabric.wrong-interface
title: The job uses a network interface that its peers cannot reach
for: pod
layer: pod
summary: >-
  {{ pod.topOwner }}
  {{ line.matches('interface found|Unable to find address') ? 'selects a network interface that its pods do not have' : 'uses a network interface that its peers cannot reach' }}
explanation: >-
  NCCL and Gloo connect over the interface set in NCCL_SOCKET_IFNAME and GLOO_SOCKET_IFNAME, even
  when the data then goes over RDMA. A pod has eth0, and none of the host's interfaces. A pod on the
  host's network has them all, and may choose a bridge that leads nowhere.
groupBy: "{{ pod.topOwner }}"
affected: "has(pod.job) ? [pod.job.ref] : []"
saw:
  - text: >-
      {{ cel.bind(env, pod.fabric.worker.container.env,
      env.filter(name, name.matches('_SOCKET_IFNAME$|^NCCL_IB_(HCA|GID_INDEX)$')).map(name, name + '=' + env[name])) }}
fixes:
  - id: choose-card
    title: Set the RDMA cards and GID index of the nodes' shared network
    if: line.contains('ibv_')
    notes: NCCL 2.21 and later choose the GID index themselves, so leave NCCL_IB_GID_INDEX unset there.
    changes:
      - run:
          - "# Compare two nodes, and put the cards of their common network in NCCL_IB_HCA."
          - kubectl exec -n {{ pod.namespace }} {{ pod.fabric.worker.name }} -- sh -c 'grep . /sys/class/infiniband/*/ports/*/gid_attrs/ndevs/*'
  - id: name-interface
    title: "Set NCCL_SOCKET_IFNAME and GLOO_SOCKET_IFNAME to {{ pod.fabric.worker.fabric.hostNetwork ? 'the interface that has the address of the node' : 'eth0' }}"
    if: "!line.contains('ibv_')"
    notes: If the command, the image or /etc/nccl.conf sets the variable, change it there.
    changes:
      - if: pod.fabric.worker.fabric.hostNetwork
        run: "# Replace INTERFACE with the name that \"ip -brief address\" shows for the node's address."
      - target: pod.fabric.worker
        podSpec:
          containers:
            - name: "{{ pod.fabric.worker.container.name }}"
              env: >-
                {{ ['NCCL_SOCKET_IFNAME', 'GLOO_SOCKET_IFNAME'].map(name,
                {'name': name, 'value': pod.fabric.worker.fabric.hostNetwork ? 'INTERFACE' : 'eth0'}) }}
---
cause: fabric.memlock
title: The locked-memory limit is too low for RDMA
for: pod
layer: pod
summary: "The memlock limit is too low for RDMA in {{ pod.topOwner }}"
explanation: >-
  RDMA pins the memory that it sends from. A pod has no ulimit field: it inherits the container
  runtime's limit, often 64 KiB or 8 MiB. The capability IPC_LOCK lifts the limit, but only for a
  process that runs as root.
groupBy: "{{ pod.topOwner }}"
affected: "has(pod.job) ? [pod.job.ref] : []"
fixes:
  - id: ipc-lock
    title: Give the container the capability IPC_LOCK
    if: "!('IPC_LOCK' in pod.fabric.worker.container.capabilities)"
    notes: The Pod Security levels baseline and restricted forbid it, and it does nothing for a user other than root.
    changes:
      - target: pod.fabric.worker
        podSpec:
          containers:
            - name: "{{ pod.fabric.worker.container.name }}"
              securityContext: {capabilities: {add: "{{ pod.fabric.worker.container.capabilities + ['IPC_LOCK'] }}"}}
  - id: runtime-limit
    title: Raise the container runtime's memlock limit on each RDMA node
    if: has(pod.fabric.worker.node)
    notes: This also works for a non-root user, for whom IPC_LOCK does nothing. Only new pods get the new limit.
    changes:
      - target: pod.fabric.worker.node
        runOnNode:
          - mkdir -p /etc/systemd/system/{{ pod.fabric.worker.node.runtime.service }}.service.d
          - printf '[Service]\nLimitMEMLOCK=infinity\n' >/etc/systemd/system/{{ pod.fabric.worker.node.runtime.service }}.service.d/memlock.conf
          - systemctl daemon-reload && systemctl restart {{ pod.fabric.worker.node.runtime.service }}
  - id: runtime-limit
    title: Raise the container runtime's memlock limit on each RDMA node
    notes: This also works for a non-root user, for whom IPC_LOCK does nothing. Only new pods get the new limit.
    changes:
      - run: "# On each node, add LimitMEMLOCK=infinity under [Service] in the unit of containerd or CRI-O, and restart it."
      - run: kubectl exec -n {{ pod.namespace }} {{ pod.fabric.worker.name }} -- sh -c 'ulimit -l'
---
cause: fabric.rdma-not-given
title: The job needs RDMA, and its pod has no RDMA device
for: pod
layer: pod
summary: >-
  {{ pod.topOwner }} needs RDMA but
  {{ pod.fabric.worker.fabric.mayHaveRdma ? 'finds no device that it can use' : 'requests no RDMA device' }}
explanation: >-
  A container gets /dev/infiniband only if it requests the node's RDMA resource, as it requests
  GPUs. Its image also needs the libraries: rdma-core, and on AWS libfabric with the aws-ofi-nccl
  plugin.
groupBy: "{{ pod.topOwner }}"
affected: "has(pod.job) ? [pod.job.ref] : []"
saw:
  - text: >-
      {{ cel.bind(node, pod.fabric.worker.node, node.name + ' advertises '
      + (size(node.fabric.resources) == 0 ? 'no RDMA resource' : node.fabric.resources.join(', '))) }}
fixes:
  - id: request-rdma
    title: Request {{ pod.fabric.worker.node.fabric.resources[0] }}
    if: [size(pod.fabric.worker.fabric.resources) == 0, has(pod.fabric.worker.node), size(pod.fabric.worker.node.fabric.resources) > 0]
    notes: Where each unit is one card, as with EFA and SR-IOV, ask for as many as the pod should use. An SR-IOV card also needs its network annotation.
    changes:
      - target: pod.fabric.worker
        podSpec:
          containers:
            - name: "{{ pod.fabric.worker.container.name }}"
              resources: {limits: {"{{ pod.fabric.worker.node.fabric.resources[0] }}": "1"}}
              securityContext: {capabilities: {add: "{{ pod.fabric.worker.container.capabilities.filter(each, each != 'IPC_LOCK') + ['IPC_LOCK'] }}"}}
  - id: check-libraries
    title: Check that the image has rdma-core, and that NCCL_IB_HCA names cards that exist
    if: pod.fabric.worker.fabric.mayHaveRdma
    changes:
      - run: kubectl exec -n {{ pod.namespace }} {{ pod.fabric.worker.name }} -- sh -c 'ls /dev/infiniband; ibv_devinfo -l'
  - id: allow-sockets
    title: Let it run over sockets, which is much slower
    if: "'NCCL_NET' in pod.fabric.worker.container.env"
    changes:
      - target: pod.fabric.worker
        podSpec: {containers: [{name: "{{ pod.fabric.worker.container.name }}", env: [{name: NCCL_NET, $patch: delete}]}]}
  - id: install-plugin
    title: Install an RDMA device plugin, or run it on nodes that have one
    if: [has(pod.fabric.worker.node), size(pod.fabric.worker.node.fabric.resources) == 0]
    notes: NVIDIA's Network Operator installs one for InfiniBand and RoCE. On AWS it is aws-efa-k8s-device-plugin.
    changes:
      - run: kubectl get nodes -o 'custom-columns=NAME:.metadata.name,ALLOCATABLE:.status.allocatable'
---
cause: fabric.tcp-fallback
title: The job runs over sockets on nodes that have RDMA
for: job
layer: pod
severity: warning
summary: "{{ job.ref }} runs over TCP sockets, although its nodes have RDMA"
explanation: >-
  When NCCL finds no RDMA device, or no library for it, it goes on over TCP without a warning. The job
  works, and its collectives take several times as long.
subjects: job.pods.filter(pod, pod.phase == 'Running').map(pod, pod.ref)
groupBy: "{{ job.ref }}"
saw:
  - text: >-
      {{ cel.bind(worker, job.leader.fabric.worker, worker.name + ' asks for '
      + (size(worker.fabric.resources) == 0 ? 'no RDMA resource' : worker.fabric.resources.join(', ')) + '; ' + worker.nodeName
      + (size(worker.node.fabric.resources) == 0 ? ' has an active InfiniBand port' : ' advertises ' + worker.node.fabric.resources.join(', '))) }}
fixes:
  - id: request-rdma
    title: Request {{ job.leader.fabric.worker.node.fabric.resources[0] }}
    if: [size(job.leader.fabric.worker.fabric.resources) == 0, size(job.leader.fabric.worker.node.fabric.resources) > 0]
    notes: Where each unit is one card, as with EFA and SR-IOV, ask for as many as the pod should use. An SR-IOV card also needs its network annotation.
    changes:
      - target: job.leader.fabric.worker
        podSpec:
          containers:
            - name: "{{ job.leader.fabric.worker.container.name }}"
              resources: {limits: {"{{ job.leader.fabric.worker.node.fabric.resources[0] }}": "1"}}
              securityContext: {capabilities: {add: "{{ job.leader.fabric.worker.container.capabilities.filter(each, each != 'IPC_LOCK') + ['IPC_LOCK'] }}"}}
  - id: allow-rdma
    title: Remove the variable that turns RDMA off
    if: >-
      cel.bind(env, job.leader.fabric.worker.container.env,
      env.exists(name, (name + '=' + env[name]).matches('(?i)^NCCL_(IB_DISABLE=1|NET=socket)$')))
    changes:
      - target: job.leader.fabric.worker
        podSpec:
          containers:
            - name: "{{ job.leader.fabric.worker.container.name }}"
              env: "{{ ['NCCL_IB_DISABLE', 'NCCL_NET'].filter(name, name in job.leader.fabric.worker.container.env).map(name, {'name': name, '$patch': 'delete'}) }}"
  - id: check-libraries
    title: Check the pod for RDMA devices and the image for RDMA libraries
    notes: InfiniBand and RoCE need libibverbs from rdma-core. EFA needs libfabric and the aws-ofi-nccl plugin. A node that advertises no RDMA resource needs a device plugin.
    changes:
      - run: kubectl exec -n {{ job.namespace }} {{ job.leader.fabric.worker.name }} -- sh -c 'ls /dev/infiniband; ibv_devinfo -l'
---
cause: fabric.gpudirect-unused
title: The job uses RDMA without GPUDirect
for: pod
layer: pod
severity: advice
summary: "{{ pod.topOwner }} copies its RDMA traffic through host memory"
explanation: >-
  Even where the node supports GPUDirect, NCCL leaves it off for a GPU and a network card that do not
  share a PCIe switch. In a virtual machine it sees the real layout only through NCCL_TOPO_FILE.
fixes:
  - id: check-topology
    title: See how far each GPU is from its network card
    changes:
      - run: kubectl exec -n {{ pod.namespace }} {{ pod.name }} -- nvidia-smi topo -m
---
cause: fabric.rdma-not-given
title: The job needs RDMA, and its pod has no RDMA device
for: job
layer: pod
summary: "{{ job.ref }} requests no RDMA device"
explanation: A container gets /dev/infiniband only if it requests the node's RDMA resource, as it requests GPUs.
fixes:
  - id: list-resources
    title: Find the RDMA resource that its nodes advertise, and request it
    changes:
      - run: kubectl get nodes -o 'custom-columns=NAME:.metadata.name,ALLOCATABLE:.status.allocatable'
