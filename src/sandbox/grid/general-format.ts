import { INTERCEPTOR_POINT, SheetInterceptorService } from "@univerjs/preset-sheets-core";
import { CellValueType, type Injector, InterceptorEffectEnum, isDefaultFormat } from "@univerjs/presets";

const SHOWN_DIGITS = 7;

/**
 * Shows a spilled table's numbers with fewer digits, as Excel does; Univer would show 1/30 as 3.3333333E-02.
 * Other cells are left alone, because pasting their values would paste what is shown.
 */
export function shortenSpills(injector: Injector): void {
  injector.get(SheetInterceptorService).intercept(INTERCEPTOR_POINT.CELL_CONTENT, {
    priority: 0,
    effect: InterceptorEffectEnum.Value,
    handler(cell, { workbook }, next) {
      const isSpilled = cell && "isInArrayFormulaRange" in cell && !cell.f && !cell.si;
      if (!isSpilled || cell.t !== CellValueType.NUMBER || Math.abs(Number(cell.v)) >= 10 ** SHOWN_DIGITS)
        return next(cell);
      if (!isDefaultFormat(workbook.getStyles().getStyleByCell(cell)?.n?.pattern)) return next(cell);
      return next({ ...cell, v: Number(Number(cell.v).toPrecision(SHOWN_DIGITS)) });
    },
  });
}
