apiVersion: 1
providers:
  - name: bridgerec
    type: file
    options:
      path: /etc/grafana/dashboards
