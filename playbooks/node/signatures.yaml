# Within a set, the more telling message comes first.
signature: module-signature-rejected
in: [driver-installer, host-output]
matches: 'Key was rejected by service|Required key not available|not signed by a key that is trusted|Loading of (unsigned module|module with [\w ]+) is rejected'
means: The kernel loads only modules with a signature that it trusts, as under Secure Boot.
candidates: driver.module-rejected
---
signature: out-of-inotify
in: [component-log, node-limits]
matches: '(?i)(FS watcher|inotify|fsnotify|watcher|Failed to serve).*too many open files|user limit on the total number of inotify'
means: The node's inotify instances are used up.
candidates: plugin.inotify-exhausted
---
signature: plugin-cannot-watch
in: component-log
matches: 'Failed to created FS watcher'
means: An old plugin does not say why. Either the inotify instances are used up, or the kubelet's folder is not mounted.
candidates: [plugin.inotify-exhausted, plugin.registration-failed]
