// The socket to the server. It connects again whenever it is lost.

import { type Message, type Request, unpack } from "./protocol";

const RETRY_MILLISECONDS = 1000;

export interface Listener {
  opened(): void;
  closed(): void;
  received(message: Message, numbers: ArrayBuffer): void;
}

export class Connection {
  private socket: WebSocket | null = null;

  open(listener: Listener): void {
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => listener.opened();
    socket.onmessage = (event: MessageEvent<ArrayBuffer>) => listener.received(...unpack(event.data));
    socket.onclose = () => {
      listener.closed();
      setTimeout(() => this.open(listener), RETRY_MILLISECONDS);
    };
    this.socket = socket;
  }

  send(request: Request): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(request));
  }
}
