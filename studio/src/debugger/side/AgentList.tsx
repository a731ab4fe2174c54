// The agents by name, a page at a time.
import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactElement, useState } from "react";

import { IconButton, SearchBox } from "../../shell/controls";
import { useWorkbench } from "../../workbench";
import { grouped } from "../parts/numbers";
import { select } from "../session/selection";
import { useAnswer } from "../session/useAnswer";

const pageSize = 50;

export function AgentList(): ReactElement {
    const [filter, setFilter] = useState({ search: "", onlyUnplaced: false, skip: 0 });
    const selected = useWorkbench((workbench) => workbench.selected?.id);
    const { answer, error } = useAnswer("agents", { ...filter, most: pageSize }, 500);
    const { skip } = filter;
    const total = answer?.total ?? 0;
    // Agents die, and the page with them.
    if (answer && skip > 0 && skip >= total)
        setFilter({ ...filter, skip: Math.max(0, Math.ceil(total / pageSize) - 1) * pageSize });
    return (
        <>
            <div className="debug-filters">
                <SearchBox
                    label="Find an agent"
                    maxLength={100}
                    value={filter.search}
                    onSearch={(search) => setFilter({ ...filter, search, skip: 0 })}
                />
                <label>
                    <input
                        type="checkbox"
                        checked={filter.onlyUnplaced}
                        onChange={({ target }) =>
                            setFilter({ ...filter, onlyUnplaced: target.checked, skip: 0 })
                        }
                    />
                    Not on the map
                </label>
            </div>
            <ul className="list debug-scroll" aria-label="Agents" key={skip}>
                {answer?.agents.map((agent) => (
                    <li key={agent.id}>
                        <button
                            type="button"
                            className="row"
                            aria-current={agent.id === selected}
                            onClick={() => select(agent)}
                        >
                            <span className="clip spacer">{agent.name}</span>{" "}
                            <code className="clip dim">{agent.doing}</code>
                        </button>
                    </li>
                ))}
                {(error ?? (answer && !total)) && <li className="empty">{error ?? "No agent matches."}</li>}
            </ul>
            {total > pageSize && (
                <div className="debug-pager dim">
                    {grouped(skip + 1)}–{grouped(Math.min(total, skip + pageSize))} of {grouped(total)}
                    <IconButton
                        icon={ChevronLeft}
                        label="Previous page"
                        disabled={skip === 0}
                        onClick={() => setFilter({ ...filter, skip: skip - pageSize })}
                    />
                    <IconButton
                        icon={ChevronRight}
                        label="Next page"
                        disabled={skip + pageSize >= total}
                        onClick={() => setFilter({ ...filter, skip: skip + pageSize })}
                    />
                </div>
            )}
        </>
    );
}
