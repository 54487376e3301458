/** Of a workbook's structure or of a sheet's cells. The sandbox keeps no passwords or exceptions. */
export class Protection {
  constructor(
    private isOn: boolean,
    private readonly store: (isOn: boolean) => void,
  ) {}

  get protected() {
    return this.isOn;
  }

  protect() {
    this.store((this.isOn = true));
  }

  unprotect() {
    this.store((this.isOn = false));
  }
}
