services:
  lanternfall:
    build: .
    restart: unless-stopped
    environment:
      LANTERNFALL_OPERATOR_TOKEN: ${LANTERNFALL_OPERATOR_TOKEN:-}
      LANTERNFALL_TRUSTED_PROXIES: ${LANTERNFALL_TRUSTED_PROXIES:-}
    ports:
      - '2567:2567'
    volumes:
      - data:/data

volumes:
  data:
