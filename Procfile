web: tablehost serve --host 0.0.0.0
