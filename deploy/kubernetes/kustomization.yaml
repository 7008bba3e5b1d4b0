# Needs the Secret bridgerec-tokens, which you create. See docs/deployment.md#kubernetes.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: bridgerec
labels:
  - pairs: {app.kubernetes.io/name: bridgerec}
    includeSelectors: true
images:
  - name: bridgerec
    newName: registry.example/bridgerec # Where you pushed the image.
    newTag: 0.1.0
resources:
  - namespace.yaml
  - volumes.yaml
  - server.yaml
  - scaling.yaml
  - trainer.yaml
