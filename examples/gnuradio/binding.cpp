/* The Python module through which flowgraphs and GNU Radio Companion make the block. */
#include "bearing_test.hpp"

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

namespace py = pybind11;

static std::shared_ptr<bearing_test> make(const std::vector<std::vector<double>> &points,
                                          double wavelength, double bearing, double tolerance,
                                          size_t window, size_t hop, double alpha)
{
    mtgqst::positions positions;
    for (const auto &point : points) {
        if (point.size() != 2 && point.size() != 3)
            throw py::value_error("each position must be (x, y) or (x, y, z)");
        positions.push_back({point[0], point[1], point.size() == 3 ? point[2] : 0});
    }
    return gnuradio::make_block_sptr<bearing_test>(positions, wavelength, bearing, tolerance,
                                                   window, hop, alpha);
}

PYBIND11_MODULE(gr_mtgqst, module)
{
    py::module::import("gnuradio.gr"); /* registers the base classes */
    py::class_<bearing_test, gr::sync_block, gr::block, gr::basic_block,
               std::shared_ptr<bearing_test>>(module, "bearing_test")
        .def(py::init(&make), py::arg("positions"), py::arg("wavelength"), py::arg("bearing"),
             py::arg("tolerance") = 0, py::arg("window") = 4096, py::arg("hop") = 1024,
             py::arg("alpha") = 0.01)
        .def("set_bearing", &bearing_test::set_bearing, py::arg("bearing"));
}
