services:
  lanternfall:
    build: .
    restart: unless-stopped
    ports:
      - '2567:2567'
    volumes:
      - data:/data

volumes:
  data:
