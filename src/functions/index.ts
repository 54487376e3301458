void import(/* webpackChunkName: "taskpane" */ "../taskpane");
