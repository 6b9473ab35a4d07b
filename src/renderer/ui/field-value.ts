/** What the field that sent an event now holds. */
export const fieldValue = (event: Event): string => (event.target as HTMLInputElement).value;
