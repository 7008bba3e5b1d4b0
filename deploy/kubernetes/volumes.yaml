# Both need a storage class that several nodes can mount at once; add its storageClassName.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: bridgerec-store
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 10Gi} # Up to seven versions of 500 MB, one being written, and room to grow.
---
# Your nightly export writes here.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: bridgerec-events
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 10Gi}
