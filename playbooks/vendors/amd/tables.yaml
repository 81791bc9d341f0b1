table: installed-files
vendor: amd
paths: /dev/kfd
