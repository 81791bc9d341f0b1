# The kernel's reasons for refusing any vendor's module.
hostSoftware: kernel
kernelLog: [lockdown, locked down, secure boot, secureboot, unsigned module, module verification, unavailable key]
---
podCommand: devices
run: for d in /dev/nvidia* /dev/rbln* /dev/rsd*; do [ ! -e "$d" ] || stat -c '%A %n' "$d"; done
---
# Where a module is blacklisted.
hostFile: [/etc/modprobe.d/*.conf, /proc/cmdline]
