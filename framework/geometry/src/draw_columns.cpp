#include "draw_columns.hpp"

#include <algorithm>

namespace mote::detail {
namespace {

template <class Columns, Numeric T>
std::array<RawColumn, componentCount<T>> componentsOf(const Columns& slice, Param<T> parameter) {
    std::array<RawColumn, componentCount<T>> columns;
    for (std::size_t component = 0; component < columns.size(); ++component) {
        columns[component] = slice.read(parameter, component);
    }
    return columns;
}

template <class Columns>
DrawColumns commonColumnsOf(const DrawSetup& setup, const Columns& slice) {
    DrawColumns columns{.count = slice.size(),
                        .normalizedAge = slice.read(param::normalizedAge).data,
                        .position = componentsOf(slice, param::position),
                        .size = slice.read(param::size),
                        .scale = componentsOf(slice, param::scale),
                        .color = componentsOf(slice, param::color),
                        .additive = setup.mixesAdditive ? slice.read(param::additive) : RawColumn{},
                        .frame = slice.read(setup.frameParameter())};
    if (setup.isBand()) {
        columns.axis = componentsOf(slice, param::axis);
        columns.tiling = slice.read(param::tiling);
    } else {
        columns.angle = slice.read(param::angle);
        columns.pixelSnap = slice.read(param::pixelSnap);
    }
    return columns;
}

} // namespace

void DrawColumns::skip(std::size_t skipped) noexcept {
    const auto advance = [skipped](RawColumn& column) { column.data += column.isUniform() ? 0 : skipped; };
    for (RawColumn* column : {&size, &additive, &frame, &angle, &pixelSnap, &streak}) {
        advance(*column);
    }
    std::ranges::for_each(position, advance);
    std::ranges::for_each(scale, advance);
    std::ranges::for_each(color, advance);
    std::ranges::for_each(seenVelocity, advance);
}

DrawColumns columnsOf(const DrawSetup& setup, const Slice& slice) {
    DrawColumns columns = commonColumnsOf(setup, slice);
    switch (setup.style) {
    case Style::sprite:
    case Style::trail:
    case Style::beam:
        break;
    case Style::facingVelocity:
        columns.seenVelocity = {slice.seenVelocity(0), slice.seenVelocity(1), slice.seenVelocity(2)};
        columns.streak = slice.read(param::streak);
        break;
    case Style::oriented:
        columns.axis = componentsOf(slice, param::axis);
        columns.normal = componentsOf(slice, param::normal);
        break;
    case Style::ribbon:
        columns.strands = slice.strands();
        break;
    }
    return columns;
}

DrawColumns columnsOf(const DrawSetup& setup, const SpentColumns& spent) {
    DrawColumns columns = commonColumnsOf(setup, spent);
    columns.history = spent.histories();
    columns.age = spent.read(param::age);
    columns.sinceDeath = spent.sinceDeath();
    return columns;
}

} // namespace mote::detail
