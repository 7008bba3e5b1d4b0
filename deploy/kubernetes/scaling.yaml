apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: bridgerec
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: bridgerec}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    # Half of the one core requested: docs/performance.md#sizing.
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 50}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: bridgerec
spec:
  maxUnavailable: 1
  # Or replicas that wait on an empty store would block a node's drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/component: server}
