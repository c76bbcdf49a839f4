raise SystemExit('<i>no luck</i>')
