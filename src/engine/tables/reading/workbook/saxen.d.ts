declare module 'saxen' {
  export class Parser {
    on(event: 'openTag', listener: (name: string, attributes: () => Partial<Record<string, string>>) => void): this;
    on(event: 'closeTag' | 'cdata' | 'text', listener: (text: string) => void): this;
    on(event: 'error', listener: () => void): this;
    parse(xml: string): void;
  }
}
