"""The private or undocumented parts of libraries that the site relies on, by the file that does.

Beside each part stands what is assumed of it:

- `"(self, data)"`: a function with just these parameters. With `...` last, it may have others.
- `"(self, data) 1a2b3c4d"`: we also replace it, copy it or depend on its steps. This is the digest
  of the source that was read.
- `VALUE`: a name in a module, a class or an object.
- `FIELD`: an attribute that the class's methods set on each instance.
"""

VALUE, FIELD = "value", "field"

PARTS = {
    "batak_site/server/adapter/daphne_server.py": {
        "daphne.server": {"twisted_loop": VALUE, "time": VALUE, "WebSocketFactory.protocol": VALUE},
        "daphne.server:reactor": {"seconds": VALUE, "_readers": VALUE, "_writers": VALUE},
        "daphne.server:Server": {
            "__init__": "(endpoints, ping_interval, ping_timeout, ready_callable, ...)",
            "run": "(self) 94d4844a",
            "stop": "(self)",
            "listen_success": "(self, port)",
            "listen_error": "(self, failure) 50951b94",
            "kill_all_applications": "(self) 91355d5c",
            "create_application": "(self, protocol, scope) 457457d5",
            "handle_reply": "(self, protocol, message) 00eb57cd",
            "connections": FIELD,
            "listening_addresses": FIELD,
            "ws_factory": FIELD,
        },
        "daphne.http_protocol": {
            "time": VALUE,
            "WebRequest": VALUE,
            "HTTPFactory.protocol": "(self) 59f04716",
            "HTTPFactory.buildProtocol": "(self, addr) 8f36c18a",
        },
        "daphne.ws_protocol": {
            "time": VALUE,
            "WebSocketProtocol.sendCloseFrame": "(code, ...)",
        },
        "autobahn.websocket.protocol": {"pformat": VALUE},
        "daphne.endpoints": {"build_endpoint_description_strings": "(host, port, ...)"},
        "daphne.management.commands.runserver:Command": {"server_cls": VALUE},
        "twisted.web.http:HTTPFactory": {"buildProtocol": "(self, addr) 1c8af1c5"},
        "twisted.internet.error:CannotListenError": {
            "interface": FIELD,
            "port": FIELD,
            "socketError": FIELD,
        },
    },
    "batak_site/server/adapter/http_protocol.py": {
        "daphne.http_protocol:WebRequest": {
            "gotLength": "(self, length) 592335fe",
            "process": "(self) ecd80002",
            "content": FIELD,
            "requestHeaders": FIELD,
            "responseHeaders": FIELD,
            "_parsePOSTFormSubmission": FIELD,
        },
        "twisted.web.http": {"_GenericHTTPChannelProtocol": "(original)"},
        "twisted.web.http:HTTPFactory": {"timeOut": FIELD},
        "twisted.web.http:HTTPChannel": {
            "connectionMade": "(self)",
            "connectionLost": "(self, reason)",
            "dataReceived": "(self, data)",
            "lineReceived": "(self, line) aa144905",
            "rawDataReceived": "(self, data) b2c6c830",
            "allHeadersReceived": "(self) 58e1755f",
            "allContentReceived": "(self) ef1aeb5d",
            "requestDone": "(self, request) b8e01423",
            "resetTimeout": "(self) 1609cbdb",
            "setTimeout": "(self, period)",
            "factory": VALUE,
            "transport": FIELD,
            "length": FIELD,
            "requests": FIELD,
            "_dataBuffer": FIELD,
            "_handlingRequest": FIELD,
            "_savedTimeOut": FIELD,
            "_waitingForTransport": FIELD,
        },
    },
    "batak_site/server/adapter/socket_protocol.py": {
        "daphne.ws_protocol:WebSocketProtocol": {
            # It takes a limit from the factory only if the protocol has none.
            "_connectionMade": "(self) 9dd5c800",
            "dataReceived": "(self, data)",
            "onOpen": "(self)",
            "connectionLost": "(self, reason)",
            "is_closed": FIELD,
            "onMessage": "(self, payload, isBinary)",
            "handle_reply": "(self, message) 9b183de9",
            "serverSend": "(self, content, binary) 555e8950",
            "sendMessage": "(payload, isBinary, ...)",
            "dropConnection": "(self, abort)",
            "STATE_CLOSED": VALUE,
            "STATE_CONNECTING": VALUE,
            "STATE_OPEN": VALUE,
            "application_queue": FIELD,
            # What a frame that is read directly may skip.
            "_dataReceived": "(self, data) 553ba9e9",
            "onFrameEnd": "(self) 161d946c",
            "autoPingTimeoutCall": FIELD,
            "current_frame": FIELD,
            "data": FIELD,
            "inside_message": FIELD,
            "state": FIELD,
            "transport": FIELD,
        },
        "daphne.ws_protocol:WebSocketFactory": {
            "maxFramePayloadSize": FIELD,
            "maxMessagePayloadSize": FIELD,
        },
        "twisted.internet.tcp:Server": {"writeSomeData": "(self, data) c3f1ea86"},
        "twisted.internet.abstract:FileDescriptor": {
            "write": "(self, data) 5c359592",
            "doWrite": "(self) ab4a94ef",
            "dataBuffer": FIELD,
            "offset": FIELD,
            "_tempDataLen": FIELD,
        },
    },
    "batak_site/server/adapter/paced_reading.py": {
        "daphne.server:reactor": {"_readOrWrite": "(selectable, read)"},
        "twisted.internet.abstract:FileDescriptor": {"stopReading": "(self)", "connected": VALUE},
    },
    "batak_site/server/adapter/channels_loop.py": {
        "channels.generic.websocket:AsyncWebsocketConsumer": {
            "__call__": "(self, scope, receive, send) 00f6ce0e",
            "dispatch": "(self, message) f69ff745",
            # Neither may need the channel layer, which our loop does not set up.
            "websocket_connect": "(self, message) 9445c58f",
            "websocket_disconnect": "(self, message) 8ca0d1d0",
            "base_send": FIELD,
            "scope": FIELD,
        },
        "channels.consumer:AsyncConsumer": {"send": "(self, message) 2e6cdcde"},
    },
    # These two use only public calls, but rely on how they behave.
    "tables/runtime/sockets.py": {
        "autobahn.exception": {"Disconnected": VALUE},
        "channels.generic.websocket:AsyncWebsocketConsumer": {
            "__call__": "(self, scope, receive, send)",
            "websocket_disconnect": "(self, message)",
            "websocket_receive": "(self, message)",
            "connect": "(self)",
            "accept": "(self, subprotocol, headers)",
            "close": "(self, ...)",
            "scope": FIELD,
        },
    },
    "tables/runtime/relay.py": {
        "channels_redis.pubsub": {
            "RedisPubSubChannelLayer._get_layer": "(self) 93e82253",
            "RedisPubSubLoopLayer.flush": "(self) 45397f2a",
            "RedisPubSubLoopLayer.receive": "(self, channel) eb3442a0",
        },
    },
    "batak_site/settings.py": {"channels_redis.pubsub": {"logger": VALUE}},
}
