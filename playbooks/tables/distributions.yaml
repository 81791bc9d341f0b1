# The Kubernetes distributions that keep the kubelet or containerd in their own way.
#
# kubeletVersion, label: a part of the kubelet's version, or a node label, that gives it away.
# workerUnit, serverUnit: the systemd unit of the kubelet. runtimeUnit: containerd's, if it has its own.
# socket, toolkitConfig: where the GPU Operator's toolkit must look for the bundled containerd.
# runtimeVersion: a part of that containerd's version, where the host's may be used in its place.
# toolkitVariables: what else the toolkit needs, from an operator release on (2510 is 25.10).
table: distributions
distributions:
  - name: k3s
    kubeletVersion: +k3s
    workerUnit: k3s-agent
    serverUnit: k3s
    runtimeVersion: k3s
    socket: /run/k3s/containerd/containerd.sock
    toolkitConfig: /var/lib/rancher/k3s/agent/etc/containerd/config.toml
  - name: rke2
    kubeletVersion: +rke2
    workerUnit: rke2-agent
    serverUnit: rke2-server
    runtimeVersion: k3s
    socket: /run/k3s/containerd/containerd.sock
    toolkitConfig: /var/lib/rancher/rke2/agent/etc/containerd/config.toml
  - name: k0s
    kubeletVersion: +k0s
    workerUnit: k0sworker
    serverUnit: k0scontroller
    socket: /run/k0s/containerd.sock
    toolkitConfig: /etc/k0s/containerd.d/nvidia.toml
    # While the root file starts with the marker, k0s writes it, and reloads containerd when a drop-in changes.
    dropIns:
      root: /etc/k0s/containerd.toml
      marker: "# k0s_managed=true"
      folder: /etc/k0s/containerd.d/
      merged: /run/k0s/containerd-cri.toml
  - name: microk8s
    label: microk8s.io/cluster
    workerUnit: snap.microk8s.daemon-kubelite
    serverUnit: snap.microk8s.daemon-kubelite
    runtimeUnit: snap.microk8s.daemon-containerd
    socket: /var/snap/microk8s/common/run/containerd.sock
    toolkitConfig: /var/snap/microk8s/current/args/containerd-template.toml
    toolkitVariables:
      - {name: RUNTIME_CONFIG_SOURCE, value: file=/var/snap/microk8s/current/args/containerd.toml, since: 2510}
  - name: openshift
    label: node.openshift.io/os_id
    workerUnit: kubelet
    serverUnit: kubelet
