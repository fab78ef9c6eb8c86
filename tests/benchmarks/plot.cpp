#include "workloads.hpp"

#include <array>
#include <cmath>
#include <sstream>

namespace mote::bench {
namespace {

/// Both axes are logarithmic: 1000 to 10 million particles, and 0.1 to 1000 ns.
double plotX(double particles) {
    return 70 + 110 * (std::log10(particles) - 3);
}

double plotY(double nanoseconds) {
    return 300 - 90 * std::log10(nanoseconds);
}

struct Series {
    const char* stage;
    const char* color;
};

void drawAxes(std::ostream& svg) {
    for (int decade = 0; decade <= 4; ++decade) {
        constexpr std::array counts{"1k", "10k", "100k", "1M", "10M"};
        const double x = plotX(std::pow(10, decade + 3));
        const double time = std::pow(10, decade - 1);
        svg << "<path stroke='#ddd' d='M" << x << " 30V390M70 " << plotY(time) << "H510'/>\n"
            << "<text text-anchor='middle' x='" << x << "' y='408'>" << counts[static_cast<std::size_t>(decade)]
            << "</text>\n"
            << "<text text-anchor='end' x='62' y='" << plotY(time) + 4 << "'>" << time << "</text>\n";
    }
    svg << "<text x='20' y='18'>Nanoseconds for each particle in each frame, against the living particles of one "
           "fountain</text>\n";
}

/// A line through the rows of a stage, and its entry in the legend.
template <class TimeOf>
void drawLine(std::ostream& svg, std::span<const Row> rows, Series series, const char* whose, const char* dashes,
              int entry, TimeOf timeOf) {
    svg << "<path fill='none' stroke-width='2' stroke='" << series.color << "' stroke-dasharray='" << dashes
        << "' d='M530 " << 40 + 22 * entry << "h30";
    char command = 'M';
    for (const Row& row : rows) {
        if (const std::optional<double> time = timeOf(row); time && row.particles > 0 && row.stage == series.stage) {
            svg << command << plotX(static_cast<double>(row.particles)) << ' ' << plotY(*time);
            command = 'L';
        }
    }
    svg << "'/>\n<text x='568' y='" << 44 + 22 * entry << "'>" << whose << ", " << series.stage << "</text>\n";
}

} // namespace

std::string plot(std::span<const Row> rows) {
    constexpr std::array<Series, 3> stages{{{"triangles", "#d55e00"}, {"instances", "#009e73"}, {"update", "#0072b2"}}};
    std::ostringstream svg;
    svg.precision(4);
    svg << "<svg xmlns='http://www.w3.org/2000/svg' width='730' height='420' font-family='sans-serif' font-size='13'>\n"
        << "<rect width='730' height='420' fill='white'/>\n";
    drawAxes(svg);
    int entry = 0;
    for (const Series& series : {stages[0], stages[2]}) {
        drawLine(svg, rows, series, "osgParticle", "8 4", entry++, [](const Row& row) { return row.peer; });
    }
    for (const Series& series : stages) {
        drawLine(svg, rows, series, "Mote", "none", entry++, [](const Row& row) { return row.mote; });
    }
    for (const Series& series : stages) {
        drawLine(svg, rows, series, "Floor", "2 3", entry++, [](const Row& row) { return row.floor; });
    }
    svg << "</svg>\n";
    return svg.str();
}

} // namespace mote::bench
